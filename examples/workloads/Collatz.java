import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Futures of very different lengths on a pool of three threads, each followed by a little formatting. */
public class Collatz {
    static long steps(long from, long to) {
        long steps = 0;
        for (long start = from; start < to; start++) {
            for (long n = start; n != 1; steps++) {
                n = (n & 1) == 0 ? n >> 1 : 3 * n + 1;
            }
        }
        return steps;
    }

    public static void main(String[] args) {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        List<CompletableFuture<String>> lines = new ArrayList<>();
        for (long i = 1; i <= 30; i++) {
            long from = i * i * i, to = (i + 1) * (i + 1) * (i + 1);
            lines.add(CompletableFuture.supplyAsync(() -> steps(from, to), pool).thenApply(n -> String.format("%d: %,d", from, n)));
        }
        System.out.println(lines.stream().map(CompletableFuture::join).mapToInt(String::hashCode).sum());
        pool.shutdown();
    }
}

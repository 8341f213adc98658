import java.util.*;
import java.util.concurrent.*;

/** A pool builds modules of very different sizes, each when the two that it needs are done. */
public class Builds {
    public static void main(String[] args) {
        ExecutorService pool = Executors.newFixedThreadPool(Crew.CORES);
        List<CompletableFuture<Long>> modules = new ArrayList<>(List.of(CompletableFuture.completedFuture(1L)));
        for (int i = 1; i <= Work.scaled(args, 120); i++) {
            int size = 20_000 << Work.below(5, i);
            CompletableFuture<Long> first = modules.get(Work.below(i, 2 * i)), second = modules.get(Work.below(i, 2 * i + 1));
            modules.add(first.thenCombineAsync(second, (a, b) -> Work.stir(a + b, size), pool));
        }
        System.out.println(modules.stream().mapToLong(CompletableFuture::join).sum());
        pool.shutdown();
    }
}

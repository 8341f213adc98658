import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/** Programs whose size is an argument, to see how the host's time grows. */
public class Scaling {
    static long mix(long x, int steps) {
        int[] counts = new int[256];
        for (int i = 0; i < steps; i++) {
            x = x * 6364136223846793005L + 1442695040888963407L;
            counts[(int) (x >>> 56)]++;
        }
        return x + counts[7];
    }

    static long work(int calls) {
        long x = 1;
        Map<Long, String> recent = new HashMap<>();
        for (int i = 0; i < calls; i++) recent.put((x = mix(x, 200)) >>> 54, "n" + i);
        return x + recent.size();
    }

    record Tree(Tree left, Tree right) {
        static Tree of(int size) {
            return size == 0 ? null : new Tree(of(size / 2), of((size - 1) / 2));
        }
    }

    /** Keeps so many megabytes alive, and replaces each of them ten times. */
    static long heap(int megabytes) {
        Tree[] trees = new Tree[megabytes * 16];
        for (int i = 0; i < 10 * trees.length; i++) trees[i % trees.length] = Tree.of(4096);
        return trees.length;
    }

    static long total;

    /** Has so many threads alive at once, each of which makes so many calls. */
    static long threads(int count, int calls) throws InterruptedException {
        CountDownLatch started = new CountDownLatch(count);
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            threads[i] = new Thread(() -> {
                started.countDown();
                try {
                    started.await();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
                long x = 0;
                for (int k = 0; k < calls; k++) x = mix(x, 1000);
                synchronized (Scaling.class) {
                    total += x;
                }
            });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        return total;
    }
}

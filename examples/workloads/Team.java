import java.util.function.IntToLongFunction;

/** Runs the workloads' threads. */
final class Team {
    /** Runs work(0) to work(size - 1), each in a thread of its own, and returns the sum of the results. */
    static long run(int size, IntToLongFunction work) throws InterruptedException {
        long[] results = new long[size];
        Thread[] threads = new Thread[size];
        for (int i = 0; i < size; i++) {
            int id = i;
            threads[i] = new Thread(() -> results[id] = work.applyAsLong(id), "worker-" + i);
            threads[i].start();
        }
        long sum = 0;
        for (int i = 0; i < size; i++) {
            threads[i].join();
            sum += results[i];
        }
        return sum;
    }
}

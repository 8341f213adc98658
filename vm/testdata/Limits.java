import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/** Programs that meet the VM's limits. */
public class Limits {
    static byte[] latest;

    /** Allocates so many bytes that die young, and returns the most that the heap held. */
    static long churn(long bytes) {
        Runtime runtime = Runtime.getRuntime();
        long peak = 0;
        for (long done = 0; done < bytes; done += 1024) {
            latest = new byte[1008];
            if (done % 65536 == 0) peak = Math.max(peak, runtime.totalMemory() - runtime.freeMemory());
        }
        return peak;
    }

    /** Makes garbage only inside the VM, and returns the free memory. */
    static long churnWithoutNew(int rounds) {
        int[] numbers = {1000, 0};
        for (int i = 0; i < rounds; i++) java.lang.reflect.Array.get(numbers, 0);
        for (int i = 0; i < rounds / 4; i++) {
            try {
                numbers[0] /= numbers[1];
            } catch (ArithmeticException e) {
                depth++;
            }
        }
        return Runtime.getRuntime().freeMemory();
    }

    /** Fills the heap several times, and returns the fewest bytes that fitted. */
    static long fill() {
        long fewest = Long.MAX_VALUE;
        for (int round = 0; round < 3; round++) {
            List<long[]> kept = new ArrayList<>();
            try {
                while (true) kept.add(new long[126]);
            } catch (OutOfMemoryError e) {
                fewest = Math.min(fewest, kept.size() * 1024L);
            }
        }
        return fewest;
    }

    static int depth;

    static void descend() {
        depth++;
        descend();
    }

    static int overflow() {
        depth = 0;
        try {
            descend();
        } catch (StackOverflowError e) {
            return depth;
        }
        return -1;
    }

    static void reflectively() throws Exception {
        Limits.class.getDeclaredMethod("reflectively").invoke(null);
    }

    static String overflowReflectively() {
        try {
            reflectively();
            return "returned";
        } catch (Throwable e) {
            while (e.getCause() != null) e = e.getCause();
            return e.getClass().getName();
        }
    }

    static void spin() {
        while (true) {}
    }

    static void deadlock() throws Exception {
        Object monitor = new StringBuilder();
        ReentrantLock lock = new ReentrantLock();
        Thread other = new Thread(() -> {
            synchronized (monitor) {
                lock.lock();
            }
        }, "other");
        lock.lock();
        other.start();
        Thread.sleep(50);
        System.gc(); // wakes the JDK's own threads, whose timers must not hide the deadlock
        synchronized (monitor) {}
    }

    static int sleepers(int count) throws Exception {
        AtomicInteger woke = new AtomicInteger();
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            threads[i] = new Thread(() -> {
                try {
                    Thread.sleep(60_000);
                    woke.incrementAndGet();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        return woke.get();
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        System.out.println("ready");
        spin();
    }
}

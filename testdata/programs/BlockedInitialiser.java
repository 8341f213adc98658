import java.util.*;
import java.util.concurrent.Semaphore;

/** Threads that block inside a class initialiser or a synchronized method, while others want in. */
public class BlockedInitialiser {
    static final Semaphore entered = new Semaphore(0), proceed = new Semaphore(0);

    static void block() {
        entered.release();
        proceed.acquireUninterruptibly();
    }

    static class Slow {
        static int value = 1;

        static {
            block();
            value = 42;
        }
    }

    static class Doomed {
        static int value;

        static {
            block();
            value = 1 / value;
        }
    }

    static int guarded;

    static synchronized int slowly() {
        int seen = guarded;
        if (seen == 0) block();
        return guarded = seen + 1;
    }

    /** Starts one thread, lets it block, sends in three more, and then releases the first. */
    static void race(java.util.function.IntSupplier action) throws InterruptedException {
        List<String> results = Collections.synchronizedList(new ArrayList<>());
        Thread[] threads = new Thread[4];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread(() -> {
                try {
                    results.add(String.valueOf(action.getAsInt()));
                } catch (LinkageError e) {
                    results.add(e.getClass().getSimpleName());
                }
            });
            threads[i].start();
            if (i == 0) entered.acquire();
        }
        Thread.sleep(10);
        System.out.println("while blocked " + results);
        proceed.release();
        for (Thread t : threads) t.join();
        Collections.sort(results);
        System.out.println("afterwards " + results);
    }

    public static void main(String[] args) throws InterruptedException {
        race(() -> Slow.value);
        race(() -> Doomed.value);
        race(BlockedInitialiser::slowly);
    }
}

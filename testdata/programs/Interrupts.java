import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** Interrupting each kind of wait, before it begins and while it lasts; sleeps and permits. */
public class Interrupts {
    interface Wait { void block() throws InterruptedException; }

    static void report(String name, Wait wait) {
        try {
            wait.block();
            System.out.println(name + " returned, flag " + Thread.interrupted());
        } catch (InterruptedException e) {
            System.out.println(name + " threw, flag " + Thread.interrupted());
        }
    }

    static void interrupt(String name, Wait wait) throws InterruptedException {
        Thread early = new Thread(() -> {
            Thread.currentThread().interrupt();
            report("early " + name, wait);
        });
        early.start();
        early.join();
        Thread late = new Thread(() -> report("late " + name, wait));
        late.start();
        while (late.getState() != Thread.State.WAITING && late.getState() != Thread.State.TIMED_WAITING) Thread.sleep(1);
        late.interrupt();
        late.join();
    }

    public static void main(String[] args) throws InterruptedException {
        Object monitor = new Object();
        ReentrantLock held = new ReentrantLock();
        held.lock();
        interrupt("sleep", () -> Thread.sleep(3_600_000));
        interrupt("wait", () -> { synchronized (monitor) { while (true) monitor.wait(); } });
        interrupt("join", Thread.currentThread()::join);
        interrupt("lock", held::lockInterruptibly);
        interrupt("poll", () -> new LinkedBlockingQueue<>().poll(1, TimeUnit.DAYS));
        interrupt("park", () -> { while (!Thread.currentThread().isInterrupted()) LockSupport.park(); });

        Thread spinner = new Thread(() -> { while (!Thread.currentThread().isInterrupted()) Thread.onSpinWait(); });
        spinner.start();
        spinner.interrupt();
        spinner.join();
        System.out.println("spinner stopped");

        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
        LockSupport.parkNanos(1000);
        LockSupport.parkUntil(System.currentTimeMillis() + 2);
        long start = System.nanoTime();
        Thread.sleep(10);
        System.out.println("slept long enough: " + (System.nanoTime() - start >= 10_000_000));
        try {
            Thread.sleep(-1);
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }
}

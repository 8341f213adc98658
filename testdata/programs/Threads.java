import java.util.*;
import java.util.concurrent.Semaphore;

/** A thread's life: its states, joining, names, groups and thread locals. */
public class Threads {
    static final ThreadLocal<int[]> OWN = ThreadLocal.withInitial(() -> new int[1]);
    static final InheritableThreadLocal<String> INHERITED = new InheritableThreadLocal<>();
    static volatile boolean ready;
    static int published;

    static void await(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) Thread.sleep(1);
        System.out.println(thread.getName() + " is " + state);
    }

    public static void main(String[] args) throws InterruptedException {
        Thread main = Thread.currentThread();
        System.out.println(main.getName() + " " + main.getThreadGroup().getName() + " " + main.getPriority() + " " + main.getState());
        Object lock = new Object();
        Semaphore go = new Semaphore(0);
        Thread walker = new Thread(() -> {
            synchronized (lock) {
                go.acquireUninterruptibly();
            }
            try {
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException e) {
                Thread.currentThread().setName("renamed");
            }
        });
        await(walker, Thread.State.NEW);
        walker.join();
        synchronized (lock) {
            walker.start();
            await(walker, Thread.State.BLOCKED);
        }
        await(walker, Thread.State.WAITING);
        StackTraceElement[] stack = walker.getStackTrace();
        System.out.println(Arrays.stream(stack).anyMatch(f -> f.getClassName().equals("Threads")) + " " + Thread.getAllStackTraces().containsKey(walker));
        go.release();
        await(walker, Thread.State.TIMED_WAITING);
        walker.join(2);
        System.out.println("alive after a timed join: " + walker.isAlive());
        walker.interrupt();
        walker.join();
        walker.join();
        await(walker, Thread.State.TERMINATED);
        try {
            walker.start();
        } catch (IllegalThreadStateException e) {
            System.out.println("cannot start twice");
        }

        INHERITED.set("from main");
        ThreadGroup group = new ThreadGroup("workers");
        String[] results = new String[6];
        List<Thread> workers = new ArrayList<>();
        for (int i = 0; i < results.length; i++) {
            int id = i;
            workers.add(new Thread(group, () -> {
                while (!ready) Thread.yield();
                for (int k = 0; k < 1000; k++) OWN.get()[0] += id;
                results[id] = Thread.currentThread().getName() + " " + OWN.get()[0] + " " + INHERITED.get() + " " + published;
            }, "worker-" + i));
        }
        workers.forEach(Thread::start);
        System.out.println("active " + group.activeCount());
        published = 17;
        ready = true;
        for (Thread w : workers) w.join();
        System.out.println(String.join("\n", results) + "\nmain's own " + OWN.get()[0]);
    }
}

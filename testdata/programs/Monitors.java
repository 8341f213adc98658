import java.util.*;

/** Contended monitors, wait and notify, and waiting with a monitor entered several times. */
public class Monitors {
    static class Buffer {
        private final int[] items = new int[3];
        private int head, size;

        synchronized void put(int item) throws InterruptedException {
            while (size == items.length) wait();
            items[(head + size++) % items.length] = item;
            notifyAll();
        }

        synchronized int take() throws InterruptedException {
            synchronized (this) {
                while (size == 0) wait();
            }
            int item = items[head];
            head = (head + 1) % items.length;
            size--;
            notifyAll();
            return item;
        }
    }

    interface Job { void run() throws InterruptedException; }

    static long counter, consumed;
    static int turn;

    static synchronized void count(int n) { counter += n; }

    static void together(List<Job> jobs) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (Job job : jobs) {
            threads.add(new Thread(() -> {
                try {
                    job.run();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread t : threads) t.join();
    }

    public static void main(String[] args) throws InterruptedException {
        together(Collections.nCopies(4, () -> { for (int i = 0; i < 5000; i++) count(i); }));
        System.out.println("counter " + counter);

        Buffer buffer = new Buffer();
        Job producer = () -> { for (int i = 1; i <= 200; i++) buffer.put(i); };
        Job consumer = () -> {
            for (int i = 0; i < 300; i++) {
                int item = buffer.take();
                synchronized (Monitors.class) { consumed += item; }
            }
        };
        together(List.of(producer, consumer, producer, consumer, producer));
        System.out.println("consumed " + consumed);

        StringBuilder rally = new StringBuilder();
        List<Job> players = new ArrayList<>();
        for (int side : new int[] {1, 0}) {
            players.add(() -> {
                for (int i = 0; i < 5; i++) {
                    synchronized (rally) {
                        while (turn != side) rally.wait();
                        rally.append(side == 0 ? "ping " : "pong ");
                        turn = 1 - side;
                        rally.notify();
                    }
                }
            });
        }
        together(players);
        System.out.println(rally);
        synchronized (rally) {
            rally.wait(2);
            System.out.println("held after a timeout: " + Thread.holdsLock(rally));
        }
        for (Job misuse : List.<Job>of(rally::wait, rally::notify, rally::notifyAll, () -> { synchronized (rally) { rally.wait(-1); } })) {
            try {
                misuse.run();
            } catch (RuntimeException e) {
                System.out.println(e);
            }
        }
    }
}

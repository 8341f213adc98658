import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;

/** Virtual threads: many at once, blocking in each way, and interrupted. */
public class VirtualThreads {
    static final ThreadLocal<Integer> ID = new ThreadLocal<>();
    static int guarded;

    public static void main(String[] args) throws Exception {
        Thread named = Thread.ofVirtual().name("virtual-", 7).unstarted(() -> {
            Thread self = Thread.currentThread();
            System.out.println(self.getName() + " " + self.isVirtual() + " " + self.isDaemon() + " " + self.getThreadGroup().getName());
        });
        System.out.println(named.getState() + " " + Thread.currentThread().isVirtual());
        named.start();
        System.out.println(named.join(Duration.ofDays(1)) + " " + named.getState());

        AtomicLong sum = new AtomicLong();
        CountDownLatch arrived = new CountDownLatch(300);
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 300; i++) {
                int id = i;
                executor.submit(() -> {
                    ID.set(id);
                    arrived.countDown();
                    arrived.await();
                    Thread.sleep(Duration.ofMillis(id % 5));
                    Thread.yield();
                    synchronized (VirtualThreads.class) { guarded++; }
                    return sum.addAndGet(ID.get());
                });
            }
        }
        System.out.println(sum + " " + guarded);

        BlockingQueue<Integer> queue = new SynchronousQueue<>();
        Thread consumer = Thread.startVirtualThread(() -> {
            List<Integer> taken = new ArrayList<>();
            try {
                while (true) taken.add(queue.take());
            } catch (InterruptedException e) {
                System.out.println("interrupted after " + taken);
            }
        });
        for (int i = 0; i < 5; i++) queue.put(i);
        while (consumer.getState() != Thread.State.WAITING) Thread.sleep(1);
        consumer.interrupt();
        consumer.join();
        Thread.ofVirtual().uncaughtExceptionHandler((t, e) -> System.out.println("died of " + e))
            .start(() -> { throw new IllegalStateException("virtual"); }).join();
    }
}

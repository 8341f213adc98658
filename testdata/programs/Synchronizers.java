import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** The locks, barriers, atomics, queues and maps of java.util.concurrent, under contention. */
public class Synchronizers {
    static final int THREADS = 4, ROUNDS = 300;

    interface Worker { void run(int id) throws Exception; }

    static void together(Worker worker) throws Exception {
        List<FutureTask<Void>> tasks = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            int id = i;
            tasks.add(new FutureTask<>(() -> { worker.run(id); return null; }));
            new Thread(tasks.get(i)).start();
        }
        for (FutureTask<Void> task : tasks) task.get();
    }

    static long left, right;
    static int turn;
    volatile int updated;

    static void locks() throws Exception {
        ReadWriteLock shared = new ReentrantReadWriteLock();
        StampedLock stamped = new StampedLock();
        for (ReadWriteLock lock : List.of(shared, stamped.asReadWriteLock())) {
            AtomicBoolean torn = new AtomicBoolean();
            together(id -> {
                for (int i = 0; i < ROUNDS; i++) {
                    lock.writeLock().lock();
                    left += id;
                    right -= id;
                    lock.writeLock().unlock();
                    lock.readLock().lock();
                    if (left + right != 0) torn.set(true);
                    lock.readLock().unlock();
                }
            });
            System.out.println(left + " " + right + " torn " + torn);
        }
        Lock fair = new ReentrantLock(true);
        Condition changed = fair.newCondition();
        StringBuilder order = new StringBuilder();
        together(id -> {
            for (int i = 0; i < 5; i++) {
                fair.lock();
                try {
                    while (turn % THREADS != id) changed.await();
                    order.append(id);
                    turn++;
                    changed.signalAll();
                } finally {
                    fair.unlock();
                }
            }
        });
        System.out.println(order);
    }

    static void barriers() throws Exception {
        int[] cells = {1, 2, 3, 4};
        CyclicBarrier barrier = new CyclicBarrier(THREADS, () -> System.out.println(Arrays.toString(cells)));
        Phaser phaser = new Phaser(THREADS);
        together(id -> {
            for (int step = 0; step < 3; step++) {
                int neighbour = cells[(id + 1) % THREADS];
                phaser.arriveAndAwaitAdvance();
                cells[id] += neighbour;
                barrier.await();
            }
        });
        List<Exchanger<Integer>> pairs = List.of(new Exchanger<>(), new Exchanger<>());
        together(id -> cells[id] = pairs.get(id / 2).exchange(id));
        System.out.println("phase " + phaser.getPhase() + ", exchanged " + Arrays.toString(cells));
    }

    static void containers() throws Exception {
        AtomicLong total = new AtomicLong();
        LongAdder adder = new LongAdder();
        AtomicIntegerArray slots = new AtomicIntegerArray(3);
        Synchronizers target = new Synchronizers();
        var updater = AtomicIntegerFieldUpdater.newUpdater(Synchronizers.class, "updated");
        Map<Integer, Integer> hashed = new ConcurrentHashMap<>(), ordered = new ConcurrentSkipListMap<>();
        Queue<Integer> queue = new ConcurrentLinkedQueue<>();
        together(id -> {
            for (int i = 0; i < ROUNDS; i++) {
                adder.add(i);
                slots.addAndGet(i % 3, id);
                updater.incrementAndGet(target);
                hashed.merge(i, id, Integer::sum);
                ordered.merge(i % 5, 1, Integer::sum);
                queue.add(i);
                total.accumulateAndGet(queue.remove(), Long::sum);
            }
        });
        System.out.println(total + " " + adder + " " + slots + " " + target.updated + " " + hashed.hashCode() + " " + ordered);
        for (BlockingQueue<Integer> pipe : List.<BlockingQueue<Integer>>of(new ArrayBlockingQueue<>(2), new LinkedBlockingDeque<>(5),
                new SynchronousQueue<>(), new LinkedTransferQueue<>(), new PriorityBlockingQueue<>())) {
            together(id -> {
                for (int i = 0; i < 40; i++) {
                    if (id % 2 == 0) pipe.put(i); else total.addAndGet(pipe.take());
                }
            });
            System.out.println(pipe.getClass().getSimpleName() + " " + total);
        }
    }

    public static void main(String[] args) throws Exception {
        locks();
        barriers();
        containers();
    }
}

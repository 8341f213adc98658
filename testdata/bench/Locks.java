import java.util.*;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/** Monitors, locks and atomics, first in one thread and then shared by four. */
public class Locks {
    static final class Account {
        private long balance;

        synchronized void add(long amount) { balance += amount; }
        synchronized long balance() { return balance; }
    }

    static final Account[] ACCOUNTS = new Account[64];
    static final ReentrantLock AUDIT = new ReentrantLock();
    static final AtomicLong TRANSFERS = new AtomicLong();
    static long audited;

    static void transfer(int seed, int count) {
        Vector<Account> history = new Vector<>();
        for (int i = 0; i < count; i++) {
            seed = seed * 1664525 + 1013904223;
            int a = seed >>> 26, b = seed >>> 20 & 63;
            Account first = ACCOUNTS[Math.min(a, b)], second = ACCOUNTS[Math.max(a, b)];
            synchronized (first) {
                first.add(-i);
                second.add(i);
            }
            history.add(first);
            if (history.size() < 8) continue;
            history.clear();
            TRANSFERS.addAndGet(8);
            AUDIT.lock();
            try {
                audited += a;
            } finally {
                AUDIT.unlock();
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (3_200_000 * scale);
        Arrays.setAll(ACCOUNTS, i -> new Account());
        transfer(0, rounds);
        Thread[] threads = new Thread[4];
        Arrays.setAll(threads, i -> new Thread(() -> transfer(i + 1, rounds / 8)));
        for (Thread t : threads) t.start();
        for (Thread t : threads) t.join();
        long checksum = audited + TRANSFERS.get();
        for (Account account : ACCOUNTS) checksum = checksum * 31 + account.balance();
        System.out.println(checksum);
    }
}

import java.util.*;

/** Code that gets hot doing one thing, and then does another. */
public class Surprises {
    static long sum;

    static void add(long n) { sum = sum * 1_000_003 + n; }

    static class Stop extends RuntimeException {
        Stop() { super(null, null, false, false); }
    }

    static class Halt extends Stop {}

    static class Slow {
        static int value;
        static {
            for (int i = 0; i < 20_000; i++) bump(i);
        }
        static void bump(int i) { value += i; }
    }

    static class Broken {
        static int value;
        static {
            for (int i = 0; i < 20_000; i++) useBroken();
            if (value > 0) throw new Stop();
        }
    }

    static void useBroken() { Broken.value++; }

    static synchronized int fail(int n, int depth) {
        try {
            if (depth > 0) return fail(n, depth - 1) + 1;
            if (n % 3 == 0) throw new Stop();
            if (n > 3000 && n % 5 == 0) throw new Halt();
            if (n > 4000 && n % 7 == 0) throw new IllegalStateException();
            return 100 / (n % 101);
        } catch (Halt e) {
            if (depth == 2) return -1;
            throw e;
        } finally {
            add(depth);
        }
    }

    static void exceptions() {
        for (int n = 0; n < 6000; n++) {
            try {
                add(fail(n, n % 6));
            } catch (Stop e) {
                add(7);
            } catch (RuntimeException e) {
                add(e.getStackTrace().length * 1000 + e.getStackTrace()[0].getLineNumber());
            }
        }
    }

    static int reenter(Object lock, int depth) {
        synchronized (lock) {
            if (depth == 100 && sum % 5 == 0) lock.hashCode();
            return depth == 0 ? (Thread.holdsLock(lock) ? 1 : 0) : 1 + reenter(lock, depth - 1);
        }
    }

    static int dive(Object held) {
        Object mine = new int[2];
        return dive(mine) + (held == mine ? 1 : 0);
    }

    static int size(Object o) { return o == null ? 0 : ((Collection<?>) o).size(); }

    static void types() {
        Object[] all = {List.of(1), new ArrayList<>(), Set.of(1, 2), new ArrayDeque<>(), null, "no collection"};
        Object[][] holders = {new Object[1], new Collection<?>[1], new List<?>[1]};
        boolean[] flags = new boolean[4];
        for (int n = 0; n < 12_000; n++) {
            try {
                Object o = all[n % (1 + n / 2000)];
                add(size(o));
                holders[n % (1 + n / 4000)][0] = o;
                flags[n % (4 + n / 11_000)] ^= true;
            } catch (RuntimeException e) {
                add(e.getClass().getName().length());
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        exceptions();
        types();
        for (int n = 0; n < 300; n++) {
            Object lock = new Object();
            add(reenter(lock, n));
            add(Thread.holdsLock(lock) ? 1 : 0);
        }
        Thread rival = new Thread(() -> Slow.bump(0));
        rival.start();
        add(Slow.value);
        rival.join();
        for (int n = 0; n < 3; n++) {
            try {
                useBroken();
            } catch (LinkageError e) {
                System.out.println(e.getClass().getName());
            }
            try {
                dive(null);
            } catch (StackOverflowError e) {
                System.out.println("overflow");
            }
        }
        System.out.println(sum);
    }
}

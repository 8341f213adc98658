import java.util.concurrent.locks.StampedLock;

/** Seven threads scan a table under a stamped lock, while one rewrites it now and then. */
public class Almanac {
    static final long[] TABLE = new long[4096];

    public static void main(String[] args) throws Exception {
        int scans = Work.scaled(args, 600);
        StampedLock lock = new StampedLock();
        System.out.println(new Crew().start("editor", 1, index -> {
            for (int edition = 0; edition < scans / 10 + 1; edition++) {
                long news = Work.stir(edition, 40_000), stamp = lock.writeLock();
                for (int i = 0; i < TABLE.length; i += 2) TABLE[i + 1] = -(TABLE[i] = Work.hash(news + i)); // so the sum stays zero
                lock.unlockWrite(stamp);
            }
            return TABLE[0];
        }).start("reader", 7, index -> {
            long sum = 0;
            for (int scan = 0; scan < scans; scan++) {
                long stamp = lock.readLock();
                for (long entry : TABLE) sum += entry;
                lock.unlockRead(stamp);
                sum += Work.integrate(scan + index, 1500);
            }
            return sum;
        }).join());
    }
}

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Seven threads count in rounds. After each they spin for a while until all have voted, and then nap. */
public class Ballots {
    static final int THREADS = 7;

    public static void main(String[] args) throws Exception {
        int rounds = Work.scaled(args, 30);
        AtomicInteger votes = new AtomicInteger();
        System.out.println(Crew.run(THREADS, index -> {
            long tally = index;
            for (int round = 1; round <= rounds; round++) {
                tally = Work.stir(tally, 70_000);
                votes.incrementAndGet();
                for (int tries = 0; votes.get() < round * THREADS; tries++) {
                    if (tries < 2000) Thread.onSpinWait();
                    else LockSupport.parkNanos(30_000);
                }
            }
            return tally;
        }));
    }
}

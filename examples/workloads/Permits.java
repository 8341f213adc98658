import java.util.HashMap;
import java.util.LinkedList;
import java.util.Map;
import java.util.concurrent.Semaphore;

/** Nine equal threads do arithmetic under one of three permits, and object work without. The last to end sets the time. */
public class Permits {
    static long scramble(long x) {
        for (int i = 0; i < 10_000; i++) x = (x * 31 + i) ^ (x >>> 7);
        return x;
    }

    static int file() {
        LinkedList<Object> recent = new LinkedList<>();
        Map<Integer, Object> index = new HashMap<>();
        for (int i = 0; i < 100; i++) {
            recent.add(new int[2]);
            index.put(i * 7919 % 50_021, recent.getLast());
        }
        return index.size();
    }

    public static void main(String[] args) throws InterruptedException {
        Semaphore permits = new Semaphore(3);
        System.out.println(Team.run(9, id -> {
            long sum = 0;
            for (int round = 0; round < 100; round++) {
                permits.acquireUninterruptibly();
                sum += scramble(round);
                permits.release();
                sum += file();
            }
            return sum;
        }));
    }
}

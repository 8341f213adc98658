import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** Twenty clients share a cache and five permits. A miss is worked out by arithmetic. */
public class Server {
    static long work(int key) {
        long value = key;
        for (int i = 0; i < 4_000; i++) {
            value = value * 2862933555777941757L + 3037000493L;
        }
        return value >>> 48;
    }

    public static void main(String[] args) throws InterruptedException {
        Map<String, Long> cache = new ConcurrentHashMap<>();
        Semaphore permits = new Semaphore(5);
        System.out.println(Team.run(20, id -> {
            long sum = 0;
            for (int request = 0; request < 500; request++) {
                int key = (id * 7919 + request * request * 31) % 4_000;
                permits.acquireUninterruptibly();
                sum += cache.computeIfAbsent("item/" + key, name -> work(key));
                permits.release();
            }
            return sum;
        }));
    }
}

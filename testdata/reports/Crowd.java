/** Threads with awkward names that alternate between arithmetic and allocation. Arguments: threads, rounds. */
public class Crowd {
    static final String[] NAMES = {"</script><b>x", "=1+1", "\"quoted\" \\ <!-- & \u2028\n\ud800"};

    static long scramble(long x) {
        for (int i = 0; i < 40_000; i++) {
            x ^= x << 13;
            x ^= x >>> 7;
            x ^= x << 17;
        }
        return x;
    }

    static int chain() {
        Object[] last = null;
        for (int i = 0; i < 3_000; i++) {
            last = new Object[] {i % 50 == 0 ? null : last};
        }
        return last.length;
    }

    static void work(int rounds) {
        long x = 1;
        for (int round = 0; round < rounds; round++) {
            x += round % 32 < 20 ? scramble(x) : chain();
        }
    }

    public static void main(String[] args) {
        int threads = Integer.parseInt(args[0]), rounds = Integer.parseInt(args[1]);
        for (int i = 1; i < threads; i++) {
            new Thread(() -> work(rounds), i < NAMES.length ? NAMES[i] : "worker-" + i).start();
        }
        Thread.currentThread().setName(NAMES[0]);
        work(rounds);
    }
}

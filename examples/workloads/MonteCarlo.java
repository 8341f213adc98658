/** Eight threads of arithmetic in long calls. The argument is another number of threads. */
public class MonteCarlo {
    static long hits(long seed, int darts) {
        long hits = 0;
        for (int i = 0; i < darts; i++) {
            seed = seed * 6364136223846793005L + 1442695040888963407L;
            float x = (seed >>> 40) * 0x1p-24f;
            seed = seed * 6364136223846793005L + 1442695040888963407L;
            float y = (seed >>> 40) * 0x1p-24f;
            hits += 1 - (int) (x * x + y * y);
        }
        return hits;
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(Team.run(args.length > 0 ? Integer.parseInt(args[0]) : 8, id -> {
            long hits = 0;
            for (int call = 0; call < 10; call++) {
                hits += hits(id * 100 + call, 100_000);
            }
            return hits;
        }));
    }
}

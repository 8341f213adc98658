import java.util.TreeMap;

/** One thread that alternates between arithmetic and object code. The argument is the number of phases. */
public class Alternating {
    static long scramble(long x, int rounds) {
        for (int i = 0; i < rounds; i++) {
            x ^= x << 13;
            x ^= x >>> 7;
            x ^= x << 17;
        }
        return x;
    }

    static int index(TreeMap<Integer, Integer> counts, long seed, int keys) {
        for (int i = 0; i < keys; i++) {
            counts.merge((int) (seed + i * 7919L) & 1023, 1, Integer::sum);
        }
        return counts.size();
    }

    public static void main(String[] args) {
        int phases = args.length > 0 ? Integer.parseInt(args[0]) : 5;
        TreeMap<Integer, Integer> counts = new TreeMap<>();
        long x = 1;
        for (int i = 0; i < phases; i++) {
            x = scramble(x, 2_000_000 / phases);
            x += index(counts, x, 60_000 / phases);
        }
        System.out.println(x);
    }
}

/** Exceptions: thrown through frames and finally blocks, with and without a trace, and by the VM. */
public class Throwing {
    static final class Backtrack extends Exception {
        Backtrack() { super(null, null, false, false); }
    }

    static final Backtrack BACKTRACK = new Backtrack();
    static long cleanups;

    static int search(int depth, int n) throws Backtrack {
        try {
            if (depth > 0) return 1 + search(depth - 1, n);
            if (n % 3 != 0) throw BACKTRACK;
            return n;
        } finally {
            cleanups++;
        }
    }

    static int validate(int n) {
        if (n % 8 == 0) throw new IllegalArgumentException("a multiple of eight");
        return n;
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (3_500_000 * scale);
        int[] table = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 0};
        long checksum = 0;
        for (int n = 0; n < rounds; n++) {
            try {
                checksum += search(n % 5, n);
            } catch (Backtrack e) {
                checksum ^= n;
            }
            try {
                checksum += validate(n + 3) / table[n % 16];
            } catch (IllegalArgumentException e) {
                checksum += e.getMessage().length();
            } catch (ArithmeticException | ArrayIndexOutOfBoundsException e) {
                checksum *= 3;
            }
        }
        System.out.println(checksum + cleanups);
    }
}

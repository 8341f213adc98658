/** Static calls that cannot be inlined away. */
public class Recursion {
    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static int tak(int x, int y, int z) {
        return y >= x ? z : tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y));
    }

    static int ackermann(int m, int n) {
        return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
    }

    static int queens(int all, int columns, int left, int right) {
        if (columns == all) return 1;
        int solutions = 0;
        for (int free = all & ~(columns | left | right); free != 0; free &= free - 1) {
            int bit = free & -free;
            solutions += queens(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
        }
        return solutions;
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (60 * scale);
        long checksum = 0;
        for (int round = 0; round < rounds; round++) {
            checksum = checksum * 31 + fibonacci(25 + round % 2) + tak(20, 13, 6 + round % 2) + ackermann(2, 300 + round % 50) + queens(1023, 0, 0, 0);
        }
        System.out.println(checksum);
    }
}

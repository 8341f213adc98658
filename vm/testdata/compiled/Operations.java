import java.util.function.*;

/** Arithmetic for which the compiler has special forms, on the values where those could go wrong. */
public class Operations {
    static final int[] INTS = {0, 1, -1, 2, -2, 3, 6, 7, -7, 8, -8, 31, 32, 255, 256, 641, -1000, 65535, 1 << 30, Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE + 1};
    static final long[] LONGS = {0, 1, -1, 7, -7, 64, -64, 1_000_000_007, 1L << 31, -(1L << 31), 1L << 32, 1L << 40, -(1L << 40) - 1, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE + 1};
    static final double[] DOUBLES = {0, -0.0, 1, -1.5, 0.1, 3, 2147483647.5, -2147483648.0, -2147483649.0, 9.3e18, -9.3e18, 1e300, Double.MIN_VALUE, Double.NaN, 1 / 0.0, -1 / 0.0};
    static long sum;

    static void add(long n) { sum = sum * 1_000_003 + n; }
    static void add(double d) { add(Double.doubleToLongBits(d)); }
    static void add(boolean b) { add(b ? 1 : 2); }

    static void ints(int x, int y) {
        add(x / 2); add(x / 3); add(x / 7); add(x / 8); add(x / 641); add(x / (1 << 30)); add(x / Integer.MAX_VALUE); add(x / -3); add(x / Integer.MIN_VALUE); add(x / -1);
        add(x % 2); add(x % 3); add(x % 7); add(x % 8); add(x % 641); add(x % (1 << 30)); add(x % Integer.MAX_VALUE); add(x % -3); add(x % Integer.MIN_VALUE); add(x % -1);
        add(x * 3); add(x * 9); add(x * 31); add(x * 64); add(x * Integer.MIN_VALUE); add(x - Integer.MIN_VALUE); add(5 - x); add(x & 255); add(-x);
        add(x << y); add(x >> y); add(x >>> y); add(1 << x); add((byte) x); add((char) x); add((short) x); add((float) x);
        if (y != 0) { add(x / y); add(x % y); add(100 / y); }
    }

    static void longs(long x, long y) {
        add(x / 2); add(x / 7); add(x / 64); add(x / 1_000_000_007); add(x / (1L << 31)); add(x / (1L << 40)); add(x / 10_000_000_019L); add(x / Long.MAX_VALUE); add(x / -7);
        add(x % 2); add(x % 7); add(x % 64); add(x % 1_000_000_007); add(x % (1L << 31)); add(x % (1L << 40)); add(x % 10_000_000_019L); add(x % Long.MAX_VALUE); add(x % -1);
        add(x << y); add(x >> y); add(x >>> y); add(x & 0xffffffffL); add(x ^ Long.MIN_VALUE); add(x - Long.MIN_VALUE); add((int) x); add((float) x); add((double) x);
        add(x < y); add(x >= 1L << 32); add(Long.compareUnsigned(x, y));
        if (y != 0) { add(x / y); add(x % y); }
    }

    static void doubles(double x, double y) {
        float f = (float) x, g = (float) y;
        add(x < y); add(x <= y); add(x > y); add(x >= y); add(x == y); add(x != y); add(!(x < y)); add(!(x <= y)); add(!(x > y)); add(!(x >= y));
        add(f < g); add(f <= g); add(f > g); add(f >= g); add(f == g); add(f != g); add(!(f < g)); add(!(f >= g));
        add((int) x); add((long) x); add((int) f); add((long) f); add(-x); add(-f); add(x / 4); add(x / 0x1p1023); add(x / 3); add(Math.sqrt(x));
        if (x != 1e300 && y != Double.MIN_VALUE) { add(x % y); add(f % g); }
        add(Float.intBitsToFloat(Float.floatToRawIntBits(f) & ~1));
    }

    static int choose(int key) {
        return switch (key) {
            case Integer.MIN_VALUE -> 1; case -1000 -> 2; case -2 -> 3; case -1 -> 4; case 1 -> 5; case 2 -> 6; case 3 -> 7; case 7 -> 8;
            case 255 -> 9; case 65535 -> 10; case Integer.MAX_VALUE -> 11; default -> 12;
        };
    }

    /** More arguments than there are registers, which trade places at each call. */
    static double many(int n, double a, long b, float c, int d, Object e, double f, long g, int h, float i, Object j, double k, byte l) {
        return n == 0 ? a + b + c + d + f + g + h + i + k + l + (e == null ? 1 : 0) : many(n - 1, k, g, i, h, j, a, b, d, c, e, f + 1, (byte) (l + 100)) + d;
    }

    /** More live values than there are registers, which rotate, across calls and allocations. */
    static void pressure(int n, IntUnaryOperator call) {
        int a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, i = 9, j = 10, k = 11, l = 12;
        double p = 1, q = 2, r = 3;
        int[] x = {1}, y = {2};
        while (n-- > 0) {
            int first = a; a = b; b = c; c = d; d = e; e = f; f = g; g = h; h = i; i = j; j = k; k = l; l = first;
            double old = p; p = q; q = r; r = old;
            int[] z = x; x = y; y = n % 3 == 0 ? new int[] {z[0] + a} : z;
            if (n % 7 == 0) c += call.applyAsInt(g);
        }
        add(a + 2 * b + 3 * c + 5 * d + 7 * e + 11 * f + 13 * g + 17 * h + 19 * i + 23 * j + 29 * k + 31 * l + p + 2 * q + 4 * r + x[0] - y[0]);
    }

    public static void main(String[] args) {
        IntUnaryOperator[] calls = {n -> n + 1, n -> n * 2, Operations::choose};
        for (int round = 0; round < 8; round++) {
            for (int x : INTS) for (int y : INTS) ints(x, y);
            for (long x : LONGS) for (long y : LONGS) longs(x, y);
            for (double x : DOUBLES) for (double y : DOUBLES) doubles(x, y);
            for (int n = 0; n < 200; n++) {
                add(choose(INTS[n % INTS.length]));
                add(many(n % 9, 1, -2, 3, -4, null, 5, 6, 7, 8, "", 9, (byte) n));
                pressure(n, calls[n % 3]);
            }
            System.out.println(sum);
        }
    }
}

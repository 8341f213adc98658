/** Every float and double opcode at zeros, infinities, NaN and the limits of the integer types. */
public class FloatEdges {
    static final double[] VALUES = {
        0.0, -0.0, 0.5, -0.5, 1, -1, 1.5, 2.5, -2.5, 0.1, 3, 255.9, 65536.7, 16777217, 2147483647.5, 2147483648.0,
        -2147483648.5, -2147483649.0, 9.223372036854775807e18, -9.3e18, 1e30, -1e300, Float.MIN_VALUE,
        Float.MAX_VALUE, Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE, Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY, Double.NaN,
    };
    static final String[] OPS = {"add", "sub", "mul", "div", "rem", "neg", "compare", "min", "max", "mulAdd", "fma"};

    static double apply(int op, double a, double b) {
        return switch (op) {
            case 0 -> a + b;
            case 1 -> a - b;
            case 2 -> a * b;
            case 3 -> a / b;
            case 4 -> a % b;
            case 5 -> -a;
            case 6 -> (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a != b ? 8 : 0) | (a >= b ? 16 : 0)
                | (a > b ? 32 : 0) | (!(a < b) ? 64 : 0) | (!(a > b) ? 128 : 0);
            case 7 -> Math.min(a, b);
            case 8 -> Math.max(a, b);
            case 9 -> a * 0.1 + b * b;
            default -> Math.abs(a) == 3 && Math.abs(b) <= 1 && Math.abs(b) >= 0.1 ? Math.fma(a, b, -0.3) : 0;
        };
    }

    static float apply(int op, float a, float b) {
        return switch (op) {
            case 0 -> a + b;
            case 1 -> a - b;
            case 2 -> a * b;
            case 3 -> a / b;
            case 4 -> a % b;
            case 5 -> -a;
            case 6 -> (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a != b ? 8 : 0) | (a >= b ? 16 : 0)
                | (a > b ? 32 : 0) | (!(a < b) ? 64 : 0) | (!(a > b) ? 128 : 0);
            case 7 -> Math.min(a, b);
            case 8 -> Math.max(a, b);
            case 9 -> a * 0.1f + b * b;
            default -> Math.abs(a) == 3 && Math.abs(b) <= 1 && Math.abs(b) >= 0.1 ? Math.fma(a, b, -0.3f) : 0;
        };
    }

    static void row(String label, long... values) {
        StringBuilder line = new StringBuilder(label);
        for (long v : values) line.append(' ').append(v);
        System.out.println(line);
    }

    static long bits(double d) {
        return Double.doubleToLongBits(d);
    }

    public static void main(String[] args) {
        for (int op = 0; op < OPS.length; op++) {
            long doubles = 0, floats = 0;
            for (double a : VALUES) {
                for (double b : VALUES) {
                    doubles = Long.rotateLeft(doubles, 7) * 31 + bits(apply(op, a, b));
                    floats = Long.rotateLeft(floats, 7) * 31 + Float.floatToIntBits(apply(op, (float) a, (float) b));
                }
            }
            row(OPS[op], doubles, floats);
        }
        for (double d : VALUES) {
            float f = (float) d;
            row("convert", (int) d, (long) d, (byte) d, (char) d, (short) d, (int) f, (long) f, bits(f), Math.round(d), Math.round(f));
            row("round", bits(Math.floor(d)), bits(Math.ceil(d)), bits(Math.rint(d)), bits(Math.abs(d)), bits(Math.sqrt(d)));
        }
        // The last two would round differently if they went to float by way of double.
        for (long n : new long[] {0, -1, 16777217, Integer.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE, (1L << 53) + 1,
                (1L << 60) + (1L << 36) + 1, -(1L << 60) - (1L << 36) - 1}) {
            row("widen", bits((float) n), bits((double) n), bits((float) (int) n), bits((double) (int) n));
        }
    }
}

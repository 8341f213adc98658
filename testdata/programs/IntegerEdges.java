/** Every int and long opcode on every pair of edge values. Uses no lambda and no concatenation. */
public class IntegerEdges {
    static final int[] INTS = {
        0, 1, -1, 2, -2, 7, -7, 31, 32, 33, 63, 64, 127, 128, -128, -129, 255, 256, 32767, 32768, -32768,
        65535, 65536, 0x55555555, Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE + 1,
    };
    static final long[] LONGS = {
        0, 1, -1, 2, -3, 10, 31, 32, 63, 64, 65, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 31, 1L << 32,
        0xffffffffL, -(1L << 32), 0x123456789abcdefL, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE + 1,
    };
    static final String[] OPS = {
        "add", "sub", "mul", "div", "rem", "shl", "shr", "ushr", "and", "or", "xor", "neg", "compare",
        "narrow", "byConstant", "bits", "unsigned",
    };

    static int apply(int op, int a, int b) {
        switch (op) {
            case 0: return a + b;
            case 1: return a - b;
            case 2: return a * b;
            case 3: return a / b;
            case 4: return a % b;
            case 5: return a << b;
            case 6: return a >> b;
            case 7: return a >>> b;
            case 8: return a & b;
            case 9: return a | b;
            case 10: return a ^ b;
            case 11: return -a + ~b;
            case 12:
                return (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a != b ? 8 : 0) | (a >= b ? 16 : 0)
                    | (a > b ? 32 : 0) | (a < 0 ? 64 : 0) | (a <= 0 ? 128 : 0) | (a == 0 ? 256 : 0)
                    | (a != 0 ? 512 : 0) | (a >= 0 ? 1024 : 0) | (a > 0 ? 2048 : 0);
            case 13: return (byte) a + 3 * (char) a + 5 * (short) b;
            case 14:
                a += 127;
                b -= 30000;
                return a / 2 + a / -1 + a / 7 + a / -8 + a % 16 + a % -1 + b % 10 + b / Integer.MIN_VALUE + (b << 33);
            case 15:
                return Integer.bitCount(a) + 37 * Integer.numberOfLeadingZeros(a) + 1369 * Integer.numberOfTrailingZeros(a)
                    + Integer.rotateLeft(a, b) + Integer.reverseBytes(b) + Math.abs(a) + Math.min(a, b) - Math.max(a, b);
            default: return Integer.divideUnsigned(a, b) + Integer.remainderUnsigned(a, b) + Math.floorMod(a, b);
        }
    }

    static long apply(int op, long a, long b) {
        switch (op) {
            case 0: return a + b;
            case 1: return a - b;
            case 2: return a * b;
            case 3: return a / b;
            case 4: return a % b;
            case 5: return a << b;
            case 6: return a >> b;
            case 7: return a >>> b;
            case 8: return a & b;
            case 9: return a | b;
            case 10: return a ^ b;
            case 11: return -a + ~b;
            case 12: return (a < b ? 1 : 0) | (a <= b ? 2 : 0) | (a == b ? 4 : 0) | (a >= b ? 8 : 0) | (a > b ? 16 : 0);
            case 13: return (long) (int) a + 3 * (long) (char) b;
            case 14: return a / 2 + a / -1 + a / 1000003 + a % 64 + a % -1 + b % 10 + b / Long.MIN_VALUE + (b >>> 65);
            case 15:
                return Long.bitCount(a) + 67 * Long.numberOfLeadingZeros(a) + 4489 * Long.numberOfTrailingZeros(a)
                    + Long.rotateRight(a, (int) b) + Long.reverseBytes(b) + Math.multiplyHigh(a, b) + Math.abs(a);
            default: return Long.divideUnsigned(a, b) + Long.remainderUnsigned(a, b) + Math.floorDiv(a, b);
        }
    }

    static long mix(long hash, long value) {
        return Long.rotateLeft(hash, 5) * 1000003 + value;
    }

    static void show(String prefix, String op, long value) {
        System.out.println(new StringBuilder(prefix).append(op).append(' ').append(value));
    }

    public static void main(String[] args) {
        for (int op = 0; op < OPS.length; op++) {
            long hash = 0;
            for (int a : INTS) {
                for (int b : INTS) {
                    try {
                        hash = mix(hash, apply(op, a, b));
                    } catch (ArithmeticException e) {
                        hash = mix(hash, e.getMessage().hashCode());
                    }
                }
            }
            show("int ", OPS[op], hash);
            for (long a : LONGS) {
                for (long b : LONGS) {
                    try {
                        hash = mix(hash, apply(op, a, b));
                    } catch (ArithmeticException e) {
                        hash = mix(hash, e.getMessage().hashCode());
                    }
                }
            }
            show("long ", OPS[op], hash);
        }
        for (int op = 3; op <= 4; op++) {
            show("int MIN, -1: ", OPS[op], apply(op, Integer.MIN_VALUE, -1));
            show("long MIN, -1: ", OPS[op], apply(op, Long.MIN_VALUE, -1L));
            show("long -7, 2: ", OPS[op], apply(op, -7L, 2L));
        }
    }
}

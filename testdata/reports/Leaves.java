/** Spends its time in methods that have no loops. */
public class Leaves {
    static final long[] FROM = new long[64], TO = new long[64];

    static long heavy(long x) {
        x = (x ^ x >>> 30) * 0xbf58476d1ce4e5b9L;
        x = (x ^ x >>> 27) * 0x94d049bb133111ebL;
        x = (x ^ x >>> 31) / (x & 0xff | 1);
        x = (x ^ x >>> 30) * 0xbf58476d1ce4e5b9L;
        return x % 1_000_003 + x / 7;
    }

    static long light(long x) {
        return x + 1;
    }

    static long middle(long x) {
        return light(x * 31 / 5) ^ x;
    }

    static void copy() {
        System.arraycopy(FROM, 0, TO, 0, FROM.length);
    }

    public static void main(String[] args) {
        long x = 1;
        for (int i = 0; i < 400_000; i++) {
            x = heavy(x + i);
            x = middle(x / 3);
            copy();
        }
        System.out.println(x);
    }
}

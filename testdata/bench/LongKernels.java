/** Long arithmetic in registers: Collatz chains, modular powers and a bit-mixing generator. */
public class LongKernels {
    static int collatz(long n) {
        int steps = 0;
        for (; n != 1; steps++) n = (n & 1) == 0 ? n >> 1 : 3 * n + 1;
        return steps;
    }

    static long power(long base, long exponent, long modulus) {
        long result = 1;
        for (; exponent > 0; exponent /= 2, base = base * base % modulus) {
            if (exponent % 2 == 1) result = result * base % modulus;
        }
        return result;
    }

    static long mix(long z) {
        for (int i = 0; i < 40; i++) {
            z = (z ^ z >>> 30) * 0xbf58476d1ce4e5b9L;
            z ^= z << 13 | z >>> 51;
        }
        return z;
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (1_000_000 * scale);
        long checksum = 0;
        for (int n = 1; n <= rounds; n++) checksum = mix(checksum + collatz(n) + power(n, 1_000_000_005, 1_000_000_007 + 2 * (n & 1)));
        System.out.println(checksum);
    }
}

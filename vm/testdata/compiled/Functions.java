/** Hot calls of the elementary functions, with values of every kind live across them. */
public class Functions {
    static final double[] EDGES = {0, -0.0, 0.3, -0.7, 1, -1, 2.5, 710, -745, 1e-310, 1e22, 1e300, Double.NaN, Double.POSITIVE_INFINITY};

    static long mix(long hash, double x) {
        return hash * 31 + Double.doubleToLongBits(x);
    }

    static long all(double x, double y, int[] counts) {
        float kept = (float) y;
        long h = counts[0]++;
        h = mix(mix(mix(h, StrictMath.sin(x)), StrictMath.cos(x)), StrictMath.tan(x));
        h = mix(mix(mix(h, StrictMath.asin(x)), StrictMath.acos(x)), StrictMath.atan(x));
        h = mix(mix(mix(h, StrictMath.sinh(x)), StrictMath.cosh(x)), StrictMath.tanh(x));
        h = mix(mix(mix(h, StrictMath.log(x)), StrictMath.log10(x)), StrictMath.log1p(x));
        h = mix(mix(h, StrictMath.exp(x)), StrictMath.expm1(y));
        h = mix(mix(mix(h, StrictMath.pow(x, y)), StrictMath.pow(y, x)), StrictMath.pow(2.5, x));
        h = mix(mix(h, StrictMath.atan2(y, y)), StrictMath.IEEEremainder(y, x));
        h = mix(mix(h, Math.fma(y, StrictMath.exp(StrictMath.log(x)), x)), Math.sqrt(5) + Math.sqrt(-0.0));
        StrictMath.sin(y);
        return mix(h, kept) + counts[0];
    }

    public static void main(String[] args) {
        int[] counts = {0};
        for (int round = 0; round < 8; round++) {
            long hash = 0;
            for (double x : EDGES) {
                for (double y : EDGES) hash = hash * 31 + all(x * (1 + round), y, counts);
            }
            System.out.println(hash);
        }
    }
}

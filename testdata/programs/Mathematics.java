import java.util.*;
import java.util.function.DoubleUnaryOperator;

/** StrictMath to the bit, Math to its promised accuracy, and the seeded random generators. */
public class Mathematics {
    record Function(String name, DoubleUnaryOperator strict, DoubleUnaryOperator fast) {}

    public static void main(String[] args) {
        List<Function> functions = List.of(
            new Function("sin", StrictMath::sin, Math::sin), new Function("cos", StrictMath::cos, Math::cos),
            new Function("tan", StrictMath::tan, Math::tan), new Function("asin", StrictMath::asin, Math::asin),
            new Function("acos", StrictMath::acos, Math::acos), new Function("atan", StrictMath::atan, Math::atan),
            new Function("exp", StrictMath::exp, Math::exp), new Function("log", StrictMath::log, Math::log),
            new Function("log10", StrictMath::log10, Math::log10), new Function("log1p", StrictMath::log1p, Math::log1p),
            new Function("expm1", StrictMath::expm1, Math::expm1), new Function("sinh", StrictMath::sinh, Math::sinh),
            new Function("cosh", StrictMath::cosh, Math::cosh), new Function("tanh", StrictMath::tanh, Math::tanh),
            new Function("cbrt", StrictMath::cbrt, Math::cbrt), new Function("sqrt", StrictMath::sqrt, Math::sqrt),
            new Function("pow", x -> StrictMath.pow(x, 2.5), x -> Math.pow(x, 2.5)),
            new Function("hypot", x -> StrictMath.hypot(x, 3), x -> Math.hypot(x, 3)),
            new Function("atan2", x -> StrictMath.atan2(x, -2), x -> Math.atan2(x, -2)),
            new Function("remainder", x -> StrictMath.IEEEremainder(x, 0.3), x -> Math.IEEEremainder(x, 0.3)));
        Random random = new Random(42);
        for (Function f : functions) {
            long hash = 0;
            boolean close = true;
            for (int i = 0; i < 200; i++) {
                double x = Math.scalb(random.nextDouble() - 0.3, i % 12 - 3);
                double exact = f.strict().applyAsDouble(x), quick = f.fast().applyAsDouble(x);
                hash = hash * 31 + Double.hashCode(exact);
                close &= Double.compare(exact, quick) == 0 || Math.abs(exact - quick) <= 5 * Math.ulp(exact);
            }
            System.out.println(f.name() + " " + Double.toHexString(f.strict().applyAsDouble(0.75)) + " " + hash + " " + close);
        }
        System.out.println(random.nextInt(1000) + " " + random.nextLong() + " " + Double.toHexString(random.nextGaussian()));
        System.out.println(new SplittableRandom(7).split().nextLong());
        System.out.println(Math.nextUp(1.0) + " " + Math.ulp(1f) + " " + Math.copySign(3.0, -0.0) + " " + Math.getExponent(1e10));
        for (Runnable r : List.<Runnable>of(() -> Math.addExact(Integer.MAX_VALUE, 1), () -> Math.multiplyExact(1L << 32, 1L << 31),
                () -> Math.toIntExact(1L << 31), () -> Math.negateExact(Long.MIN_VALUE))) {
            try {
                r.run();
            } catch (ArithmeticException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}

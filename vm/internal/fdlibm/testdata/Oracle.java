import java.io.*;
import java.util.function.DoubleUnaryOperator;

/** Reads pairs of doubles and writes, for each, the results of StrictMath in a fixed order. */
public class Oracle {
    static final DoubleUnaryOperator[] UNARY = {
        StrictMath::sin, StrictMath::cos, StrictMath::tan, StrictMath::asin, StrictMath::acos,
        StrictMath::atan, StrictMath::log, StrictMath::log10, StrictMath::log1p, StrictMath::expm1,
        StrictMath::sinh, StrictMath::cosh, StrictMath::tanh, StrictMath::exp,
    };

    public static void main(String[] args) throws IOException {
        var in = java.nio.ByteBuffer.wrap(System.in.readAllBytes());
        try (var out = new DataOutputStream(new BufferedOutputStream(System.out))) {
            while (in.hasRemaining()) {
                double x = in.getDouble(), y = in.getDouble();
                for (var f : UNARY) out.writeDouble(f.applyAsDouble(x));
                out.writeDouble(StrictMath.atan2(x, y));
                out.writeDouble(StrictMath.IEEEremainder(x, y));
                out.writeDouble(StrictMath.pow(x, y));
                out.writeDouble(StrictMath.pow(Math.abs(x), 1100 * StrictMath.sin(y) / StrictMath.log(Math.abs(x))));
                out.writeDouble(StrictMath.pow(x, Math.rint(9 * StrictMath.sin(y))));
                out.writeDouble(StrictMath.pow(1 + 0x1p-24 * StrictMath.sin(x), 0x1p34 * StrictMath.sin(y)));
            }
        }
    }
}

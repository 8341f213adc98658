import java.math.*;
import java.util.Random;

/** BigInteger and BigDecimal, at sizes that reach their different algorithms. */
public class BigNumbers {
    static BigDecimal arctanOfInverse(int x, MathContext context) {
        BigDecimal power = BigDecimal.ONE.divide(BigDecimal.valueOf(x), context), sum = power;
        for (int k = 3; power.precision() - power.scale() > -context.getPrecision(); k += 2) {
            power = power.divide(BigDecimal.valueOf(-x * x), context);
            sum = sum.add(power.divide(BigDecimal.valueOf(k), context), context);
        }
        return sum;
    }

    public static void main(String[] args) {
        BigInteger factorial = BigInteger.ONE;
        for (int i = 2; i <= 600; i++) factorial = factorial.multiply(BigInteger.valueOf(i));
        String digits = factorial.toString();
        System.out.println(digits.length() + " " + digits.substring(0, 30) + " " + factorial.getLowestSetBit());
        BigInteger other = new BigInteger(9000, new Random(5)), product = other.multiply(factorial);
        System.out.println(product.hashCode() + " " + product.divide(factorial).equals(other) + " " + other.pow(2).bitCount());
        BigInteger p = BigInteger.TWO.pow(127).subtract(BigInteger.ONE), message = new BigInteger("herago", 36);
        BigInteger e = BigInteger.valueOf(65537), secret = message.modPow(e, p);
        System.out.println(secret + " " + secret.modPow(e.modInverse(p.subtract(BigInteger.ONE)), p).toString(36));
        System.out.println(p.sqrt() + " " + p.negate().shiftRight(100) + " " + p.gcd(factorial) + " " + p.doubleValue());

        MathContext context = new MathContext(60);
        BigDecimal four = BigDecimal.valueOf(4);
        System.out.println(arctanOfInverse(5, context).multiply(four).subtract(arctanOfInverse(239, context)).multiply(four).round(new MathContext(50)));
        System.out.println(new BigDecimal(0.1) + " " + new BigDecimal("1.2300E+3").stripTrailingZeros() + " " + BigDecimal.TEN.sqrt(MathContext.DECIMAL64));
        for (RoundingMode mode : RoundingMode.values()) {
            try {
                System.out.println(mode + " " + new BigDecimal("-2.345").setScale(2, mode));
            } catch (ArithmeticException ex) {
                System.out.println(mode + " " + ex.getMessage());
            }
        }
    }
}

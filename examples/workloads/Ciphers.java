import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.stream.IntStream;

/** The class library: a parallel stream of digests and modular powers. */
public class Ciphers {
    static int sign(int message) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(new byte[8_000 + message]);
            BigInteger modulus = BigInteger.ONE.shiftLeft(521).subtract(BigInteger.ONE), value = new BigInteger(1, digest);
            return value.modPow(value, modulus).bitCount();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) {
        System.out.println(IntStream.range(0, 96).parallel().map(Ciphers::sign).sum());
    }
}

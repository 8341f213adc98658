import java.math.BigDecimal;
import java.math.MathContext;

/** One thread in the class library: square roots to 400 digits. */
public class Digits {
    public static void main(String[] args) {
        MathContext precision = new MathContext(400);
        int hash = 0;
        for (int n = 2; n < 40; n++) {
            hash = 31 * hash + BigDecimal.valueOf(n).sqrt(precision).toString().hashCode();
        }
        System.out.println(hash);
    }
}

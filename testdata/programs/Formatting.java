import java.math.BigDecimal;
import java.util.*;

/** String.format, printf and Scanner. */
public class Formatting {
    public static void main(String[] args) {
        Locale.setDefault(Locale.US);
        System.out.printf("[%5d] [%-5d] [%05d] [%+d] [%,d] [%(d] [%x] [%#o]%n", 42, 42, -42, 42, 1234567890123L, -7, -1, 8);
        System.out.printf("[%.3f] [%10.2e] [%g] [%a] [%,.2f] [%.0f] [%f]%n", Math.PI, 12345.678, 0.00001234, 0.75, 1e9, 2.5, Double.NaN);
        System.out.printf("[%s] [%10S] [%-6.3s] [%c] [%b] [%h] [%%]%n", null, "up", "truncate", 'z', "", "hash");
        System.out.println("%2$s %1$s %<s %3$.4f".formatted("a", "b", new BigDecimal("1.23456")));
        System.out.println(HexFormat.ofDelimiter(":").formatHex(new byte[] {1, -2, 127}));
        for (String bad : List.of("%d", "%s %s", "%q")) {
            try {
                String.format(bad, "text");
            } catch (IllegalFormatException e) {
                System.out.println(e);
            }
        }
        Scanner scanner = new Scanner("width 12 3.5\nrest of it\n");
        System.out.println(scanner.next() + "=" + scanner.nextInt() * scanner.nextDouble() + scanner.nextLine() + " " + scanner.nextLine());
    }
}

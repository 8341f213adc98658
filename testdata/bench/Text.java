import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.*;

/** Strings: building, concatenation, splitting, searching, parsing, encoding and a regular expression. */
public class Text {
    static final String[] WORDS = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda".split(" ");
    static final Pattern SETTING = Pattern.compile("([a-z]+ta)=(\\d+)");

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (10_000 * scale);
        long checksum = 0;
        for (int round = 0; round < rounds; round++) {
            StringBuilder builder = new StringBuilder();
            for (int i = 0; i < 12; i++) builder.append(WORDS[(round + i * i) % WORDS.length]).append('=').append(round * i).append(';');
            String line = builder.toString();
            for (String field : line.split(";")) {
                int at = field.indexOf('=');
                String label = field.substring(0, at).toUpperCase(Locale.ROOT) + "#" + (Integer.parseInt(field.substring(at + 1)) + 1);
                checksum = checksum * 31 + label.hashCode() + label.compareTo("ETA#5");
            }
            for (int i = 0; i < line.length(); i++) {
                if (Character.isDigit(line.charAt(i))) checksum++;
            }
            Matcher m = SETTING.matcher(line);
            if (m.find()) checksum += m.group(2).length();
            String wide = line.replace("lambda", "\u03bb");
            if (new String(wide.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).equals(wide)) checksum += wide.indexOf("kappa");
        }
        System.out.println(checksum);
    }
}

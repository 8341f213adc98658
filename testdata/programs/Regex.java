import java.util.*;
import java.util.regex.*;

/** Regular expressions: groups, look-around, back references and replacement. */
public class Regex {
    public static void main(String[] args) {
        String log = """
            2024-02-29 12:00:01 INFO user=ada took 15ms
            2024-03-01 08:15:59 WARN user=bob took 1200ms
            garbage that that matches nothing
            """;
        Pattern entry = Pattern.compile("^(?<date>\\d{4}(?:-\\d\\d){2}) \\S+ (INFO|WARN) user=(\\w+).*?(\\d+)ms$", Pattern.MULTILINE);
        for (Matcher m = entry.matcher(log); m.find(); ) {
            System.out.println(m.group("date") + " " + m.group(2) + " " + m.group(3) + " " + m.group(4) + " at " + m.start());
        }
        System.out.print(Pattern.compile("\\d+(?=ms)").matcher(log).replaceAll(r -> Integer.toHexString(Integer.parseInt(r.group()))));
        System.out.println(Pattern.compile("\\b(\\w+) \\1\\b").matcher(log).results().map(MatchResult::group).toList());
        System.out.println(Arrays.toString("parseHTTPResponseCode".split("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")));
        System.out.println("1234567".replaceAll("(\\d)(?=(\\d{3})+$)", "$1,") + " " + "aaa".matches("a*+a") + " " + "\u00c9a".matches("(?iu)\u00e9\\p{L}"));
        List<Integer> primes = new ArrayList<>();
        Pattern composite = Pattern.compile("(11+?)\\1+");
        for (int n = 2; n < 50; n++) {
            if (!composite.matcher("1".repeat(n)).matches()) primes.add(n);
        }
        System.out.println(primes);
        try {
            Pattern.compile("a(b");
        } catch (PatternSyntaxException e) {
            System.out.println(e.getDescription() + " at " + e.getIndex());
        }
    }
}

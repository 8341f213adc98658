import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The class library: a pool of threads counts words with regular expressions and streams. */
public class Words {
    static final Pattern GAPS = Pattern.compile("[ ,.]+");

    static Map<String, Long> count(long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 2_000; i++) {
            text.append(Integer.toString(random.nextInt(300), 36)).append(i % 9 == 0 ? ", " : " ");
        }
        return GAPS.splitAsStream(text).collect(Collectors.groupingBy(String::toUpperCase, Collectors.counting()));
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(7);
        List<Future<Map<String, Long>>> parts = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            long seed = i;
            parts.add(pool.submit(() -> count(seed)));
        }
        Map<String, Long> total = new TreeMap<>();
        for (Future<Map<String, Long>> part : parts) {
            part.get().forEach((word, n) -> total.merge(word, n, Long::sum));
        }
        pool.shutdown();
        System.out.println(total.size() + " " + total.get("A"));
    }
}

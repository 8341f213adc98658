import java.util.*;
import java.util.concurrent.*;

/** One thread writes lines, four sort their words, and one hashes the results. */
public class Subtitles {
    public static void main(String[] args) throws Exception {
        int each = Work.scaled(args, 150);
        BlockingQueue<String> written = new ArrayBlockingQueue<>(16), sorted = new ArrayBlockingQueue<>(16);
        System.out.println(new Crew().start("writer", 1, index -> {
            for (int line = 0; line < 4 * each; line++) written.put(Work.text(line, 120));
            return 0;
        }).start("sorter", 4, index -> {
            for (int line = 0; line < each; line++) {
                String[] words = written.take().split(" ");
                Arrays.sort(words);
                sorted.put(String.join(" ", words));
            }
            return 0;
        }).start("hasher", 1, index -> {
            long sum = 0;
            for (int line = 0; line < 4 * each; line++) sum += sorted.take().hashCode();
            return sum;
        }).join());
    }
}

import java.util.*;

/** Eight threads count the words of their texts, and merge each count into one synchronised map. */
public class Catalogue {
    public static void main(String[] args) throws Exception {
        int texts = Work.scaled(args, 60);
        Map<String, Integer> all = new HashMap<>();
        Crew.run(8, index -> {
            for (int text = 0; text < texts; text++) {
                Map<String, Integer> counts = new HashMap<>();
                for (String word : Work.text(index * texts + text, 200).split(" ")) counts.merge(word, 1, Integer::sum);
                synchronized (all) {
                    counts.forEach((word, count) -> all.merge(word, count, Integer::sum));
                }
            }
            return 0;
        });
        System.out.println(all.hashCode());
    }
}

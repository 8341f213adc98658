import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A pool with more threads than cores runs short jobs of two sorts, while main wakes briefly for each result. */
public class Jobs {
    static int harmonic() {
        double sum = 0;
        for (int i = 1; i < 8000; i++) sum += 1.0 / i;
        return (int) sum;
    }

    static int index(int seed) {
        TreeMap<String, Integer> positions = new TreeMap<>();
        for (int i = 0; i < 150; i++) positions.put("k" + i * seed % 97, i);
        return positions.size();
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(8);
        List<Future<Integer>> results = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            int job = i;
            results.add(pool.submit(() -> job % 2 == 0 ? harmonic() : index(job)));
        }
        int total = 0;
        for (Future<Integer> result : results) total += result.get();
        pool.shutdown();
        System.out.println(total);
    }
}

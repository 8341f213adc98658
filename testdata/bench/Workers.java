import java.util.*;
import java.util.concurrent.*;

/** Six threads that render rows of the Mandelbrot set, and one that gathers their histograms. */
public class Workers {
    static final int SIZE = 256, LIMIT = 255;

    static int escape(double cx, double cy) {
        double x = 0, y = 0;
        int n = 0;
        for (; n < LIMIT && x * x + y * y < 4; n++) {
            double next = x * x - y * y + cx;
            y = 2 * x * y + cy;
            x = next;
        }
        return n;
    }

    static int[] histogram(int row, double width) {
        int[] counts = new int[LIMIT + 1];
        for (int column = 0; column < SIZE; column++) counts[escape(-0.75 + width * (column - SIZE / 2) / SIZE, width * (row - SIZE / 2) / SIZE)]++;
        return counts;
    }

    public static void main(String[] args) throws Exception {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (28 * scale);
        ExecutorService pool = Executors.newFixedThreadPool(6);
        CompletionService<int[]> rows = new ExecutorCompletionService<>(pool);
        int[] total = new int[LIMIT + 1];
        for (int frame = 0; frame < rounds; frame++) {
            double width = 3 - 0.1 * (frame % 10);
            for (int i = 0; i < SIZE; i++) {
                int row = i;
                rows.submit(() -> histogram(row, width));
            }
            for (int i = 0; i < SIZE; i++) {
                int[] counts = rows.take().get();
                for (int n = 0; n <= LIMIT; n++) total[n] += counts[n];
            }
        }
        pool.shutdown();
        System.out.println(Arrays.hashCode(total));
    }
}

import java.util.Random;

/** K-means: each round starts four new threads, and main then moves the centres. */
public class Clusters {
    static final int POINTS = 12_000, CENTRES = 8, THREADS = 4;

    static int nearest(float x, float y, float[] centres) {
        int best = 0;
        float least = Float.MAX_VALUE;
        for (int c = 0; c < CENTRES; c++) {
            float dx = x - centres[2 * c], dy = y - centres[2 * c + 1], distance = dx * dx + dy * dy;
            if (distance < least) {
                least = distance;
                best = c;
            }
        }
        return best;
    }

    public static void main(String[] args) throws InterruptedException {
        Random random = new Random(3);
        float[] points = new float[2 * POINTS], centres = new float[2 * CENTRES];
        for (int i = 0; i < points.length; i++) {
            points[i] = centres[i % centres.length] = random.nextFloat();
        }
        int[] owner = new int[POINTS];
        for (int round = 0; round < 25; round++) {
            Team.run(THREADS, id -> {
                for (int p = id * POINTS / THREADS; p < (id + 1) * POINTS / THREADS; p++) {
                    owner[p] = nearest(points[2 * p], points[2 * p + 1], centres);
                }
                return 0;
            });
            float[] sums = new float[2 * CENTRES], sizes = new float[CENTRES];
            for (int p = 0; p < POINTS; p++) {
                sums[2 * owner[p]] += points[2 * p];
                sums[2 * owner[p] + 1] += points[2 * p + 1];
                sizes[owner[p]]++;
            }
            for (int i = 0; i < centres.length; i++) {
                centres[i] = sums[i] / sizes[i / 2];
            }
        }
        System.out.println(centres[0] + " " + centres[1]);
    }
}

import java.util.concurrent.CyclicBarrier;

/** A wave runs along a string. Each of eight threads has a stretch of it, and all meet after each step. */
public class Ripples {
    static final int THREADS = 8, POINTS = 240_000;

    public static void main(String[] args) throws Exception {
        int steps = Work.scaled(args, 80);
        float[][] heights = new float[2][POINTS + 2];
        for (int i = 1; i <= POINTS; i += 97) heights[0][i] = heights[1][i] = 100;
        CyclicBarrier barrier = new CyclicBarrier(THREADS);
        System.out.println(Crew.run(THREADS, index -> {
            int from = 1 + Crew.share(POINTS, index, THREADS), to = 1 + Crew.share(POINTS, index + 1, THREADS);
            for (int step = 0; step < steps; step++) {
                float[] now = heights[step % 2], next = heights[1 - step % 2];
                for (int i = from; i < to; i++) next[i] = 1.5f * now[i] - next[i] + 0.25f * (now[i - 1] + now[i + 1]);
                barrier.await();
            }
            return Math.round(1000 * heights[0][from]);
        }));
    }
}

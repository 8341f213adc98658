import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;

/** Gravity among 168 bodies, in steps divided by barriers. The argument is the number of threads. */
public class Bodies {
    static final int BODIES = 168, STEPS = 60;
    static final double[] x = new double[BODIES], y = new double[BODIES], vx = new double[BODIES], vy = new double[BODIES];

    static void pull(int i) {
        double px = x[i], py = y[i], ax = 0, ay = 0;
        for (int j = 0; j < BODIES; j++) {
            double dx = x[j] - px, dy = y[j] - py, squared = dx * dx + dy * dy + 0.01;
            double force = 1 / (squared * Math.sqrt(squared));
            ax += dx * force;
            ay += dy * force;
        }
        vx[i] += ax * 1e-3;
        vy[i] += ay * 1e-3;
    }

    public static void main(String[] args) throws InterruptedException {
        int threads = args.length > 0 ? Integer.parseInt(args[0]) : 6;
        for (int i = 0; i < BODIES; i++) {
            x[i] = i % 13;
            y[i] = i / 13;
        }
        CyclicBarrier barrier = new CyclicBarrier(threads, () -> {
            for (int i = 0; i < BODIES; i++) {
                x[i] += vx[i] * 1e-3;
                y[i] += vy[i] * 1e-3;
            }
        });
        Team.run(threads, id -> {
            for (int step = 0; step < STEPS; step++) {
                for (int i = id; i < BODIES; i += threads) {
                    pull(i);
                }
                try {
                    barrier.await();
                } catch (InterruptedException | BrokenBarrierException e) {
                    throw new IllegalStateException(e);
                }
            }
            return 0;
        });
        System.out.println(x[0] + " " + y[BODIES - 1]);
    }
}

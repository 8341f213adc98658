import java.util.concurrent.Phaser;

/** Heat flow on a grid, by bands of rows, with a phaser between sweeps. The argument is the number of threads. */
public class Heat {
    static final int SIZE = 240, SWEEPS = 40;

    static void relax(float[] above, float[] row, float[] below, float[] next) {
        for (int x = 1; x < SIZE - 1; x++) {
            next[x] = 0.2f * (row[x] + row[x - 1] + row[x + 1] + above[x] + below[x]);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        int threads = args.length > 0 ? Integer.parseInt(args[0]) : 8;
        float[][][] grids = new float[2][SIZE][SIZE];
        for (int x = 0; x < SIZE; x++) {
            grids[0][0][x] = grids[1][0][x] = 100;
        }
        Phaser phaser = new Phaser(threads);
        Team.run(threads, id -> {
            for (int sweep = 0; sweep < SWEEPS; sweep++) {
                float[][] now = grids[sweep % 2], next = grids[1 - sweep % 2];
                for (int y = 1 + (SIZE - 2) * id / threads; y < 1 + (SIZE - 2) * (id + 1) / threads; y++) {
                    relax(now[y - 1], now[y], now[y + 1], next[y]);
                }
                phaser.arriveAndAwaitAdvance();
            }
            return 0;
        });
        System.out.println(grids[0][3][SIZE / 2]);
    }
}

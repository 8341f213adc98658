/**
 * Draws the Mandelbrot set with six threads.
 *
 * <pre>herago run --stats examples/Mandelbrot.java [pixels across] [threads]</pre>
 *
 * Nothing here mentions a core. The threads start on the PPE, the scheduler sees that they do
 * arithmetic, and their calls of band go to the SPEs.
 */
public class Mandelbrot {
    static final int COLUMNS = 72, ROWS = 24, LIMIT = 500;
    static final String SHADES = " .:-=+*#%@";

    /** Returns the iterations of the pixels under each character of one row of the picture. */
    static long[] band(int row, int perColumn) {
        long[] iterations = new long[COLUMNS];
        double step = 3.0 / (COLUMNS * perColumn);
        for (int py = row * 2 * perColumn; py < (row + 1) * 2 * perColumn; py++) {
            for (int px = 0; px < COLUMNS * perColumn; px++) {
                double re = px * step - 2.2, im = py * step - 1, x = 0, y = 0;
                int n = 0;
                for (; n < LIMIT && x * x + y * y <= 4; n++) {
                    double next = x * x - y * y + re;
                    y = 2 * x * y + im;
                    x = next;
                }
                iterations[px / perColumn] += n;
            }
        }
        return iterations;
    }

    public static void main(String[] args) throws InterruptedException {
        int pixels = args.length > 0 ? Integer.parseInt(args[0]) : 576;
        Thread[] workers = new Thread[args.length > 1 ? Integer.parseInt(args[1]) : 6];
        int perColumn = Math.max(pixels / COLUMNS, 1);
        long[][] picture = new long[ROWS][];
        for (int i = 0; i < workers.length; i++) {
            int first = i;
            workers[i] = new Thread(() -> {
                for (int row = first; row < ROWS; row += workers.length) {
                    picture[row] = band(row, perColumn);
                }
            }, "worker-" + i);
            workers[i].start();
        }
        for (Thread worker : workers) {
            worker.join();
        }
        for (long[] row : picture) {
            StringBuilder line = new StringBuilder();
            for (long iterations : row) {
                double mean = iterations / (2.0 * perColumn * perColumn);
                line.append(SHADES.charAt((int) (Math.log(mean + 1) / Math.log(LIMIT + 1) * (SHADES.length() - 1))));
            }
            System.out.println(line.toString().stripTrailing());
        }
    }
}

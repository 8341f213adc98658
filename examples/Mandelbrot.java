/**
 * Draws the Mandelbrot set with six threads.
 *
 * <pre>herago run --stats examples/Mandelbrot.java [pixels across] [threads]</pre>
 *
 * Nothing here mentions a core. The threads start on the PPE, the scheduler sees that they do
 * arithmetic, and their calls of scan go to the SPEs.
 */
public class Mandelbrot {
    static final int COLUMNS = 72, ROWS = 24, LIMIT = 500, PASSES = 128;
    static final String SHADES = " .:-=+*#%@";

    /** Adds the iterations of some lines of pixels, spread over the picture, to the characters above them. */
    static void scan(int pass, int perColumn, long[][] picture) {
        double step = 3.0 / (COLUMNS * perColumn);
        for (int py = pass; py < ROWS * 2 * perColumn; py += PASSES) {
            for (int px = 0; px < COLUMNS * perColumn; px++) {
                double re = px * step - 2.2, im = py * step - 1, x = 0, y = 0;
                int n = 0;
                for (; n < LIMIT && x * x + y * y <= 4; n++) {
                    double next = x * x - y * y + re;
                    y = 2 * x * y + im;
                    x = next;
                }
                picture[py / (2 * perColumn)][px / perColumn] += n;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        int pixels = args.length > 0 ? Integer.parseInt(args[0]) : 576;
        Thread[] workers = new Thread[args.length > 1 ? Integer.parseInt(args[1]) : 6];
        int perColumn = Math.max(pixels / COLUMNS, 1);
        long[][][] pictures = new long[workers.length][ROWS][COLUMNS];
        for (int i = 0; i < workers.length; i++) {
            int first = i;
            workers[i] = new Thread(() -> {
                for (int pass = first; pass < PASSES; pass += workers.length) {
                    scan(pass, perColumn, pictures[first]);
                }
            }, "worker-" + i);
            workers[i].start();
        }
        for (Thread worker : workers) {
            worker.join();
        }
        for (int row = 0; row < ROWS; row++) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < COLUMNS; column++) {
                long iterations = 0;
                for (long[][] picture : pictures) {
                    iterations += picture[row][column];
                }
                double mean = iterations / (2.0 * perColumn * perColumn);
                line.append(SHADES.charAt((int) (Math.log(mean + 1) / Math.log(LIMIT + 1) * (SHADES.length() - 1))));
            }
            System.out.println(line.toString().stripTrailing());
        }
    }
}

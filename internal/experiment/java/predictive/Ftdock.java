/** The heart of protein docking: Fourier transforms of the rows of a grid, once for each rotation. */
public final class Ftdock {
    static final int LENGTH = 64, ROWS = 100;

    /** Transforms each row in place, and leaves it in bit-reversed order, which a correlation does not mind. */
    static void transform(double[] grid, double[] roots) {
        for (int half = LENGTH / 2, step = 1; half > 0; half /= 2, step *= 2) {
            for (int pair = 0; pair < ROWS * LENGTH / 2; pair++) {
                int k = pair & half - 1, a = 2 * (2 * pair - k), b = a + 2 * half;
                double x = grid[a] - grid[b], y = grid[a + 1] - grid[b + 1], c = roots[2 * k * step], s = roots[2 * k * step + 1];
                grid[a] += grid[b];
                grid[a + 1] += grid[b + 1];
                grid[b] = x * c + y * s;
                grid[b + 1] = y * c - x * s;
            }
        }
    }

    public static void main(String[] args) {
        double[] grid = new double[2 * ROWS * LENGTH], roots = new double[LENGTH]; // real and imaginary parts in turn
        for (int k = 0; k < LENGTH / 2; k++) {
            roots[2 * k] = Math.cos(2 * Math.PI * k / LENGTH);
            roots[2 * k + 1] = Math.sin(2 * Math.PI * k / LENGTH);
        }
        for (int row = 0; row < ROWS; row++) {
            grid[2 * (row * LENGTH + row % LENGTH)] = 1;
        }
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            transform(grid, roots);
        }
    }
}

/** Floating point on two-dimensional arrays: a product, an elimination and a stencil. */
public class Matrices {
    static double[][] multiply(double[][] a, double[][] b) {
        int n = a.length;
        double[][] c = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                double sum = 0;
                for (int k = 0; k < n; k++) sum += a[i][k] * b[k][j];
                c[i][j] = sum;
            }
        }
        return c;
    }

    static double eliminate(double[][] a) {
        double pivots = 0;
        for (int p = 0; p < a.length; p++) {
            double[] top = a[p];
            pivots += top[p];
            for (int i = p + 1; i < a.length; i++) {
                double[] row = a[i];
                double factor = row[p] / top[p];
                for (int j = p; j < row.length; j++) row[j] -= factor * top[j];
            }
        }
        return pivots;
    }

    static void relax(float[][] grid) {
        for (int i = 1; i < grid.length - 1; i++) {
            float[] above = grid[i - 1], row = grid[i], below = grid[i + 1];
            for (int j = 1; j < row.length - 1; j++) row[j] = 0.25f * (above[j] + below[j] + row[j - 1] + row[j + 1]);
        }
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (70 * scale);
        int n = 128;
        double[][] a = new double[n][n];
        float[][] grid = new float[400][400];
        for (int i = 0; i < grid.length; i++) java.util.Arrays.fill(grid[i], 1 + i % 7);
        long checksum = 0;
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) a[i][j] = i == j ? n : 1.0 / (1 + (i * j + round) % 17);
            }
            for (int i = 0; i < 4; i++) relax(grid);
            checksum = checksum * 31 + Double.doubleToLongBits(eliminate(multiply(a, a))) + Float.floatToIntBits(grid[5][200]);
        }
        System.out.println(checksum);
    }
}

/** The kernels of the matrix products. Each adds to a tile of C = A x B, and is given B by columns. */
final class Tiles {
    static final int SIDE = 6;

    /** Returns a matrix of small whole numbers, whose products are exact in any order. */
    static double[][] matrix(int n, int seed) {
        double[][] m = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                m[i][j] = (i * seed + j) & 7;
            }
        }
        return m;
    }

    /** One dot product after another: two loads for each multiplication. */
    static void dots(double[][] a, double[][] b, int i, int j, double[][] c, int row, int column) {
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                double[] left = a[i + y], right = b[j + x];
                double sum = 0;
                for (int k = 0, n = left.length; k < n; k++) {
                    sum += left[k] * right[k];
                }
                c[row + y][column + x] += sum;
            }
        }
    }

    /** The whole tile at once, in local variables: one load for three multiplications. */
    static void registers(double[][] a, double[][] b, int i, int j, double[][] c, int row, int column) {
        double[] a0 = a[i], a1 = a[i + 1], a2 = a[i + 2], a3 = a[i + 3], a4 = a[i + 4], a5 = a[i + 5];
        double[] b0 = b[j], b1 = b[j + 1], b2 = b[j + 2], b3 = b[j + 3], b4 = b[j + 4], b5 = b[j + 5];
        double c00 = 0, c01 = 0, c02 = 0, c03 = 0, c04 = 0, c05 = 0;
        double c10 = 0, c11 = 0, c12 = 0, c13 = 0, c14 = 0, c15 = 0;
        double c20 = 0, c21 = 0, c22 = 0, c23 = 0, c24 = 0, c25 = 0;
        double c30 = 0, c31 = 0, c32 = 0, c33 = 0, c34 = 0, c35 = 0;
        double c40 = 0, c41 = 0, c42 = 0, c43 = 0, c44 = 0, c45 = 0;
        double c50 = 0, c51 = 0, c52 = 0, c53 = 0, c54 = 0, c55 = 0;
        for (int k = 0, n = a0.length; k < n; k++) {
            double x0 = b0[k], x1 = b1[k], x2 = b2[k], x3 = b3[k], x4 = b4[k], x5 = b5[k];
            double y0 = a0[k], y1 = a1[k], y2 = a2[k], y3 = a3[k], y4 = a4[k], y5 = a5[k];
            c00 += y0 * x0; c01 += y0 * x1; c02 += y0 * x2; c03 += y0 * x3; c04 += y0 * x4; c05 += y0 * x5;
            c10 += y1 * x0; c11 += y1 * x1; c12 += y1 * x2; c13 += y1 * x3; c14 += y1 * x4; c15 += y1 * x5;
            c20 += y2 * x0; c21 += y2 * x1; c22 += y2 * x2; c23 += y2 * x3; c24 += y2 * x4; c25 += y2 * x5;
            c30 += y3 * x0; c31 += y3 * x1; c32 += y3 * x2; c33 += y3 * x3; c34 += y3 * x4; c35 += y3 * x5;
            c40 += y4 * x0; c41 += y4 * x1; c42 += y4 * x2; c43 += y4 * x3; c44 += y4 * x4; c45 += y4 * x5;
            c50 += y5 * x0; c51 += y5 * x1; c52 += y5 * x2; c53 += y5 * x3; c54 += y5 * x4; c55 += y5 * x5;
        }
        add(c[row], column, c00, c01, c02, c03, c04, c05);
        add(c[row + 1], column, c10, c11, c12, c13, c14, c15);
        add(c[row + 2], column, c20, c21, c22, c23, c24, c25);
        add(c[row + 3], column, c30, c31, c32, c33, c34, c35);
        add(c[row + 4], column, c40, c41, c42, c43, c44, c45);
        add(c[row + 5], column, c50, c51, c52, c53, c54, c55);
    }

    private static void add(double[] row, int at, double x0, double x1, double x2, double x3, double x4, double x5) {
        row[at] += x0;
        row[at + 1] += x1;
        row[at + 2] += x2;
        row[at + 3] += x3;
        row[at + 4] += x4;
        row[at + 5] += x5;
    }
}

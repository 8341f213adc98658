/** Products of dense matrices. */
public final class Matmul {
    static final int N = 96;

    /** Works on tiles of 4 x 4 in local variables, as a GPU's kernel does in registers. */
    static void multiply(float[] a, float[] b, float[] c) {
        for (int tile = 0; tile < N * N / 16; tile++) {
            int row = tile / (N / 4) * 4 * N, column = tile % (N / 4) * 4;
            float c00 = 0, c01 = 0, c02 = 0, c03 = 0;
            float c10 = 0, c11 = 0, c12 = 0, c13 = 0;
            float c20 = 0, c21 = 0, c22 = 0, c23 = 0;
            float c30 = 0, c31 = 0, c32 = 0, c33 = 0;
            for (int i = row, j = column; j < N * N; i++, j += N) {
                float a0 = a[i], a1 = a[i + N], a2 = a[i + 2 * N], a3 = a[i + 3 * N];
                float b0 = b[j], b1 = b[j + 1], b2 = b[j + 2], b3 = b[j + 3];
                c00 += a0 * b0; c01 += a0 * b1; c02 += a0 * b2; c03 += a0 * b3;
                c10 += a1 * b0; c11 += a1 * b1; c12 += a1 * b2; c13 += a1 * b3;
                c20 += a2 * b0; c21 += a2 * b1; c22 += a2 * b2; c23 += a2 * b3;
                c30 += a3 * b0; c31 += a3 * b1; c32 += a3 * b2; c33 += a3 * b3;
            }
            int at = row + column;
            c[at] = c00; c[at + 1] = c01; c[at + 2] = c02; c[at + 3] = c03;
            c[at + N] = c10; c[at + N + 1] = c11; c[at + N + 2] = c12; c[at + N + 3] = c13;
            c[at + 2 * N] = c20; c[at + 2 * N + 1] = c21; c[at + 2 * N + 2] = c22; c[at + 2 * N + 3] = c23;
            c[at + 3 * N] = c30; c[at + 3 * N + 1] = c31; c[at + 3 * N + 2] = c32; c[at + 3 * N + 3] = c33;
        }
    }

    public static void main(String[] args) {
        float[] a = new float[N * N], b = new float[N * N], c = new float[N * N];
        for (int i = 0; i < N * N; i++) {
            a[i] = i % 7;
            b[i] = i % 5;
        }
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            multiply(a, b, c);
        }
    }
}

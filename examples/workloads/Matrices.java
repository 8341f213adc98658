/** One thread that multiplies matrices, in many calls of a kernel. The argument is the number of calls. */
public class Matrices {
    static final int N = 64;

    static void multiply(float[] a, float[] b, float[] product) {
        for (int i = 0; i < N; i++) {
            for (int j = 0; j < N; j++) {
                float sum = 0;
                for (int k = 0; k < N; k++) {
                    sum += a[i * N + k] * b[k * N + j];
                }
                product[i * N + j] = sum / N;
            }
        }
    }

    public static void main(String[] args) {
        float[] a = new float[N * N], b = new float[N * N], product = new float[N * N];
        for (int i = 0; i < a.length; i++) {
            a[i] = i % 7;
            b[i] = i % 3;
        }
        for (int calls = args.length > 0 ? Integer.parseInt(args[0]) : 20; calls > 0; calls--) {
            multiply(a, b, product);
            float[] spare = a;
            a = product;
            product = spare;
        }
        System.out.println(a[N + 1]);
    }
}

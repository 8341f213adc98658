import java.util.Arrays;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;

/** Merge sort of an array by fork and join: much memory, little arithmetic. */
public class Sorting extends RecursiveAction {
    final int[] values;
    final int from, to;

    Sorting(int[] values, int from, int to) {
        this.values = values;
        this.from = from;
        this.to = to;
    }

    @Override
    protected void compute() {
        if (to - from <= 8_192) {
            Arrays.sort(values, from, to);
            return;
        }
        int middle = (from + to) >>> 1;
        invokeAll(new Sorting(values, from, middle), new Sorting(values, middle, to));
        int[] left = Arrays.copyOfRange(values, from, middle);
        for (int i = 0, j = middle, k = from; i < left.length; k++) {
            values[k] = j == to || left[i] <= values[j] ? left[i++] : values[j++];
        }
    }

    public static void main(String[] args) {
        int[] values = new int[400_000];
        int x = 1;
        for (int i = 0; i < values.length; i++) {
            values[i] = x = x * 1664525 + 1013904223;
        }
        new ForkJoinPool(6).invoke(new Sorting(values, 0, values.length));
        System.out.println(Arrays.hashCode(values));
    }
}

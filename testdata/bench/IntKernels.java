/** Int arithmetic on arrays: a sieve, a quicksort and an edit distance. */
public class IntKernels {
    static int sieve(int limit) {
        boolean[] composite = new boolean[limit];
        int primes = 0;
        for (int p = 2; p < limit; p++) {
            if (composite[p]) continue;
            primes++;
            for (int m = 2 * p; m < limit; m += p) composite[m] = true;
        }
        return primes;
    }

    static void sort(int[] a, int low, int high) {
        while (low < high) {
            int pivot = a[(low + high) >>> 1], i = low, j = high;
            while (i <= j) {
                while (a[i] < pivot) i++;
                while (a[j] > pivot) j--;
                if (i <= j) {
                    int t = a[i];
                    a[i++] = a[j];
                    a[j--] = t;
                }
            }
            sort(a, low, j);
            low = i;
        }
    }

    static int distance(byte[] a, byte[] b) {
        int[] row = new int[b.length + 1];
        for (int j = 0; j < row.length; j++) row[j] = j;
        for (int i = 0; i < a.length; i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < b.length; j++) {
                int best = Math.min(Math.min(row[j], row[j + 1]) + 1, diagonal + (a[i] == b[j] ? 0 : 1));
                diagonal = row[j + 1];
                row[j + 1] = best;
            }
        }
        return row[b.length];
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (48 * scale);
        long checksum = 0;
        int seed = 1;
        for (int round = 0; round < rounds; round++) {
            int[] data = new int[50_000];
            for (int i = 0; i < data.length; i++) data[i] = seed = seed * 1664525 + 1013904223;
            byte[] a = new byte[400], b = new byte[400];
            for (int i = 0; i < a.length; i++) {
                a[i] = (byte) (data[i] >>> 30);
                b[i] = (byte) (data[i + a.length] >>> 30);
            }
            sort(data, 0, data.length - 1);
            checksum = checksum * 31 + sieve(500_000 + round) + data[round % data.length] + distance(a, b);
        }
        System.out.println(checksum);
    }
}

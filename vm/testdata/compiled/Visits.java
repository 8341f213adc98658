/** Hot methods that run on another kind of core than their callers, and come home with an object or an exception. */
public class Visits {
    @interface RunOnSPE {}
    @interface RunOnPPE {}

    static long sum;

    @RunOnPPE
    static Object back(int n) {
        if (n % 71 == 0) throw new IllegalStateException();
        return new int[n % 9];
    }

    @RunOnSPE
    static Object away(int n) {
        Object last = new long[1];
        for (int i = 1; i < n; i++) {
            sum += i * (long) i;
            if (i % 400 == 0) last = back(i + n);
        }
        return last;
    }

    static int visit(int n) {
        try {
            return away(n).getClass().getName().hashCode();
        } catch (IllegalStateException e) {
            return e.getStackTrace().length;
        }
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int n = 0; n < 1500; n++) checksum = checksum * 31 + visit(n);
        System.out.println(checksum + sum);
    }
}

/** A program can catch StackOverflowError and OutOfMemoryError, and carry on. */
public class Overflow {
    static int entered, left;

    static long wide(long a, double b, Object c) {
        return wide(a + 1, b * 2, c) + a;
    }

    static synchronized void locked() {
        entered++;
        try {
            locked();
        } finally {
            left++;
        }
    }

    static class Ring {
        Ring next = this;
        @Override public int hashCode() { return 1 + next.hashCode(); }
    }

    static int sum(int n) {
        return n == 0 ? 0 : n + sum(n - 1);
    }

    static void attempt(String what, Runnable action) {
        try {
            action.run();
        } catch (StackOverflowError e) {
            System.out.println(what + ": " + e + ", " + e.getStackTrace().length + " frames; then " + sum(2000));
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 3; i++) attempt("plain", () -> wide(0, 1, args));
        attempt("virtual", () -> new Ring().hashCode());
        attempt("synchronized", Overflow::locked);
        System.out.println("balanced " + (entered == left) + ", still locked " + Thread.holdsLock(Overflow.class));
        Thread other = new Thread(() -> attempt("in a thread", Overflow::locked));
        other.start();
        other.join();
        Thread roomy = new Thread(null, () -> System.out.println("deep " + sum(50_000)), "roomy", 32 << 20);
        roomy.start();
        roomy.join();
        try {
            System.out.println(new long[Integer.MAX_VALUE].length);
        } catch (OutOfMemoryError e) {
            System.out.println(e.getClass().getName() + "; then " + new long[1000].length);
        }
    }
}

/** Fort's first test: adds up the integers below a limit, and prints how long that took. */
public final class Sum {
    public static void main(String[] args) {
        long limit = Long.parseLong(args[0]), sum = 0;
        long start = System.nanoTime();
        for (long i = 0; i < limit; i++) {
            sum += i;
        }
        long took = System.nanoTime() - start;
        if (sum != limit * (limit - 1) / 2) {
            throw new AssertionError(sum);
        }
        System.out.println("sum " + took);
    }
}

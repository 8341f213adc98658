/** Fort's test of memory: makes so many increments, in passes over an array of a given length. */
public final class Increment {
    static void pass(int[] array) {
        for (int i = 0, length = array.length; i < length; i++) {
            array[i]++;
        }
    }

    public static void main(String[] args) {
        int[] array = new int[Integer.parseInt(args[0])];
        int passes = Integer.parseInt(args[1]) / array.length;
        pass(array); // fills the cache, which is a trifle among Fort's many passes
        long start = System.nanoTime();
        for (int i = 0; i < passes; i++) {
            pass(array);
        }
        long took = System.nanoTime() - start;
        if (array[array.length - 1] != passes + 1) {
            throw new AssertionError();
        }
        System.out.println("increment " + took);
    }
}

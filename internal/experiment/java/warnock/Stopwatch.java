import java.util.function.IntToDoubleFunction;

/** Times the microbenchmarks. */
final class Stopwatch {
    /** Prints the name and the nanoseconds of each loop, after a few rounds to fill the caches. */
    static void time(String[] names, IntToDoubleFunction... loops) {
        for (int i = 0; i < loops.length; i++) {
            loops[i].applyAsDouble(10);
            long start = System.nanoTime();
            loops[i].applyAsDouble(20_000);
            long nanos = System.nanoTime() - start;
            System.out.println(names[i] + " " + nanos);
        }
    }
}

/** The tests know the line numbers of divide. */
@Deprecated @Sample.Mark(names = {"a", "b"}, inner = @Deprecated(since = "1"), type = int.class) @Sample.Plain
public class Sample<T> implements Cloneable {
    long divide(long n, final int by) throws java.io.IOException {
        try {
            return n / by;
        } catch (ArithmeticException e) {
            return 0;
        }
    }

    static final int I = -100000;
    static final long J = -1L << 40;
    static final float F = 1.5f;
    static final double D = -0.1;
    static final String S = "\0é世😀";

    static String greet(int n) {
        return "n=" + n;
    }

    Object make() {
        return new Object() {};
    }

    @interface Mark {
        String[] names();
        Deprecated inner();
        Class<?> type();
    }

    @interface Plain {}

    sealed interface Shape permits Point {}

    record Point(int x, java.util.List<String> tags) implements Shape {}
}

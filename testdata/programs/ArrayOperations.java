import java.util.Arrays;

/** Arrays of every type: creation, copying, covariance, and each way in which they can fail. */
public class ArrayOperations {
    static void attempt(String what, Runnable action) {
        try {
            action.run();
            System.out.println(what + ": fine");
        } catch (RuntimeException e) {
            System.out.println(what + ": " + e);
        }
    }

    public static void main(String[] args) {
        boolean[] flags = new boolean[3];
        byte[] bytes = {-128, 0, 127};
        char[] chars = {'a', 65535, 0};
        short[] shorts = {-32768, 1, 32767};
        int[] ints = {5, 3, 9, 1, 7};
        long[] longs = {Long.MAX_VALUE, 2};
        float[] floats = {Float.NaN, 0f, -0f, -1f};
        double[] doubles = {2.5, Double.NEGATIVE_INFINITY};
        flags[1] ^= true;
        bytes[2]++;
        chars[1] += 2;
        shorts[0] >>>= 1;
        long before = longs[0]++, after = longs[1] *= 21;
        doubles[0] = ints[0] = bytes[1] = 100;
        Arrays.sort(floats);
        System.out.println(Arrays.deepToString(new Object[] {flags, bytes, shorts, ints, longs, floats, doubles}));
        System.out.println((int) chars[1] + " " + before + " " + after);

        System.arraycopy(ints, 0, ints, 1, 4);
        System.out.println(Arrays.toString(ints));
        System.arraycopy(ints, 2, ints, 0, 3);
        System.out.println(Arrays.toString(ints) + " " + Arrays.hashCode(ints) + " " + Arrays.mismatch(ints, Arrays.copyOf(ints, 4)));

        int[][][] cube = new int[2][3][];
        cube[1][2] = new int[] {4};
        int[][][] shallow = cube.clone();
        System.out.println(Arrays.deepToString(shallow) + " " + (shallow[1] == cube[1]) + " " + cube.getClass().getName());
        System.out.println(Arrays.deepToString(new long[2][0][5]) + " " + Arrays.deepToString(new String[1][2]));
        for (Object o : new Object[] {ints, cube, new String[0], new Runnable[0][], new Integer[0]}) {
            System.out.println(o.getClass().getSimpleName() + " " + (o instanceof Object[]) + " " + (o instanceof Cloneable)
                + " " + (o instanceof java.io.Serializable[]) + " " + (o instanceof Comparable<?>[]) + " " + (o instanceof Object[][]));
        }

        int minus = -args.length - 1;
        Object[] names = new String[3];
        attempt("past the end", () -> ints[5] = 1);
        attempt("before the start", () -> System.out.println(longs[minus]));
        attempt("far away", () -> bytes[Integer.MIN_VALUE]++);
        attempt("negative size", () -> System.out.println(new byte[minus]));
        attempt("negative inner size", () -> System.out.println(new int[2][minus]));
        attempt("negative inside empty", () -> System.out.println(new int[0][minus - 1][3]));
        attempt("store", () -> names[0] = 1);
        attempt("store null", () -> names[0] = null);
        attempt("bounds before type", () -> names[3] = 1);
        attempt("copy types", () -> System.arraycopy(ints, 0, longs, 0, 1));
        attempt("copy range", () -> System.arraycopy(ints, 3, ints, 0, 3));
        attempt("copy length", () -> System.arraycopy(ints, 0, ints, 0, minus));
        attempt("copy nothing at the end", () -> System.arraycopy(ints, 5, ints, 5, 0));
        attempt("copy a string", () -> System.arraycopy("text", 0, ints, 0, 1));
        try {
            System.arraycopy(new Object[] {"kept", 2, "lost"}, 0, names, 0, 3);
        } catch (ArrayStoreException e) {
            System.out.println("partial copy: " + Arrays.toString(names));
        }
    }
}

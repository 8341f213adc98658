import java.util.function.IntUnaryOperator;

/** Loads and runs a class file that may be damaged. */
public class Mutants extends ClassLoader {
    static volatile String verdict;

    /** Returns "ran", "spinning" or the class of what was thrown. */
    static String attempt(byte[] file) throws Exception {
        verdict = "spinning";
        Thread thread = new Thread(() -> {
            try {
                Class<?> victim = new Mutants().defineClass(null, file, 0, file.length);
                IntUnaryOperator code = (IntUnaryOperator) victim.getConstructor().newInstance();
                for (int i = 0; i < 1500; i++) code.applyAsInt(i);
                verdict = "ran";
            } catch (Throwable e) {
                verdict = e.getClass().getName();
            }
        });
        thread.setDaemon(true);
        thread.start();
        thread.join(40);
        return verdict;
    }

    /** The class to damage: a little of every kind of instruction. */
    public static class Victim implements IntUnaryOperator {
        static long total;
        static final String[] WORDS = {"a", "bc", "def"};
        int[] counts = new int[8];
        Object last;
        double mean;
        byte flags;

        public int applyAsInt(int i) {
            try {
                counts[i & 7] += shape(i, i * 0.5f, WORDS[i % 3]) / (i % 500);
            } catch (ArithmeticException e) {
                last = e;
            } finally {
                total ^= (long) i << 33;
            }
            synchronized (this) {
                mean += (i - mean) / (i + 1);
                flags |= (byte) (mean > 9 ? 1 : 2);
            }
            return last instanceof String s ? s.length() : counts.length;
        }

        private int shape(int i, float f, CharSequence word) {
            char[][] grid = new char[2][word.length()];
            for (int k = 0; k < grid[1].length; k++) grid[1][k] = word.charAt(k);
            switch (i % 4) {
                case 0: last = word; break;
                case 1: last = new long[] {total, -i}; break;
                case 2: last = (Comparable<?>) word; return (short) (f * 1e6);
                default: last = null;
            }
            return grid[1][0] + (int) (total >>> 7) % 11;
        }
    }
}

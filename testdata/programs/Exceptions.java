import java.io.IOException;

/** Handlers, finally blocks, try-with-resources, and monitors released by a throw. */
public class Exceptions {
    record Resource(String name, boolean failsToClose) implements AutoCloseable {
        @Override public void close() throws IOException {
            System.out.println("close " + name);
            if (failsToClose) throw new IOException("closing " + name);
        }
    }

    static class Quiet extends RuntimeException {
        Quiet() { super("quiet", null, false, false); }
    }

    @SuppressWarnings("finally")
    static int overridden() {
        try {
            throw new IllegalStateException();
        } finally {
            return 2;
        }
    }

    static long savedBeforeFinally() {
        long n = 1;
        try {
            return n;
        } finally {
            n = 99;
        }
    }

    static String tryInsideCatch(int[] data, int i) {
        String path = "start";
        try {
            path += " " + 10 / data[i];
        } catch (ArithmeticException | ArrayIndexOutOfBoundsException first) {
            try {
                path += " retry " + data[i + 1];
            } catch (RuntimeException second) {
                path += " failed twice, same class: " + (first.getClass() == second.getClass());
            } finally {
                path += " inner";
            }
        } finally {
            path += " outer";
        }
        return path;
    }

    static synchronized void unwind(int depth, StringBuilder trail) {
        try {
            if (depth == 0) throw new Quiet();
            synchronized (trail) {
                unwind(depth - 1, trail);
            }
        } finally {
            trail.append(depth);
        }
    }

    public static void main(String[] args) {
        System.out.println(overridden() + " " + savedBeforeFinally());
        for (int i = -1; i < 4; i++) System.out.println(tryInsideCatch(new int[] {5, 0, 0}, i));
        try (var a = new Resource("a", true); var b = new Resource("b", false); Resource none = null) {
            throw new IllegalArgumentException("body", new Quiet());
        } catch (IOException | RuntimeException e) {
            System.out.println(e + " / " + e.getCause() + " / " + e.getSuppressed()[0]);
        }
        StringBuilder trail = new StringBuilder();
        try {
            unwind(6, trail);
        } catch (Quiet e) {
            System.out.println(trail + " " + Thread.holdsLock(trail) + " " + Thread.holdsLock(Exceptions.class) + " " + e.getStackTrace().length);
        }
        // The handler must see the locals as they were at the throw, however hot the loop is.
        int caught = 0, step = 0;
        double total = 0;
        for (int i = 0; i < 20_000; i++) {
            try {
                step = 1;
                total += 0.5;
                step = 2 + 100 / (i % 1000);
                if (i % 777 == 0) continue;
                if (i == 19_500) break;
                total += step;
            } catch (ArithmeticException e) {
                caught += step;
            } finally {
                total -= 0.25;
            }
        }
        System.out.println(caught + " " + step + " " + total);
    }
}

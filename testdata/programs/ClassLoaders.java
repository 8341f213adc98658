import java.io.*;
import java.lang.invoke.MethodHandles;
import java.util.*;
import java.util.function.*;

/** User class loaders, hidden classes, and the errors for class files that cannot be used. */
public class ClassLoaders {
    public static class Counter implements IntSupplier {
        static int count;
        @Override public int getAsInt() { return ++count; }
    }

    public static class Needy implements Supplier<Object> {
        @Override public Object get() { return new Counter(); }
    }

    static byte[] bytesOf(String name) {
        try (InputStream in = ClassLoaders.class.getResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Defines its own copy of the classes that it is given, and sees no other class of this program. */
    static class Isolated extends ClassLoader {
        final Set<String> own;

        Isolated(String... own) {
            super("isolated", getPlatformClassLoader());
            this.own = Set.of(own);
        }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!own.contains(name)) throw new ClassNotFoundException(name);
            System.out.println("defining " + name);
            return define(name, bytesOf(name));
        }

        Class<?> define(String name, byte[] bytes) { return defineClass(name, bytes, 0, bytes.length); }

        @SuppressWarnings("unchecked")
        <T> T create(String name) throws ReflectiveOperationException { return (T) loadClass(name).getConstructor().newInstance(); }
    }

    interface Action { Object run() throws Exception; }

    static void attempt(String what, Action action) {
        try {
            action.run();
            System.out.println(what + ": fine");
        } catch (Exception | LinkageError e) {
            System.out.println(what + ": " + e.getClass().getName());
        }
    }

    static byte[] patched(byte[] bytes, int at, int value) {
        byte[] copy = bytes.clone();
        copy[at] = (byte) value;
        return copy;
    }

    public static void main(String[] args) throws Exception {
        String counter = "ClassLoaders$Counter", needy = "ClassLoaders$Needy";
        Isolated first = new Isolated(counter, needy), second = new Isolated(counter);
        IntSupplier a = first.create(counter), b = second.create(counter);
        System.out.println(a.getAsInt() + " " + a.getAsInt() + " " + b.getAsInt() + " " + new Counter().getAsInt());
        System.out.println((a.getClass() == b.getClass()) + " " + (a instanceof Counter) + " " + a.getClass().getClassLoader().getName());
        System.out.println((first.<Supplier<?>>create(needy).get().getClass() == a.getClass()) + " "
            + (Class.forName("[L" + counter + ";", true, second).getComponentType() == b.getClass()));
        ClassLoader app = ClassLoaders.class.getClassLoader();
        System.out.println(app.getName() + " " + app.getParent().getName() + " " + String.class.getClassLoader() + " "
            + java.sql.Date.class.getClassLoader().getName() + " " + (Thread.currentThread().getContextClassLoader() == app));

        Supplier<?> lonely = new Isolated(needy).create(needy);
        for (int i = 0; i < 2; i++) {
            try {
                lonely.get();
            } catch (NoClassDefFoundError e) {
                System.out.println(e + " from " + e.getCause().getClass().getName());
            }
        }

        byte[] good = bytesOf(counter);
        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(good, true).lookupClass();
        System.out.println(hidden.isHidden() + " " + hidden.getName().startsWith(counter + "/") + " " + ((IntSupplier) hidden.getConstructor().newInstance()).getAsInt());
        attempt("hidden by name", () -> Class.forName(hidden.getName()));
        attempt("cast across loaders", () -> (Counter) a);
        attempt("twice", () -> first.define(counter, good));
        attempt("wrong name", () -> new Isolated().define("Other", good));
        attempt("no name", () -> new Isolated().define(null, good));
        attempt("reserved package", () -> new Isolated().define("java.lang.Counter", good));
        attempt("truncated", () -> new Isolated().define(counter, Arrays.copyOf(good, 60)));
        attempt("bad magic", () -> new Isolated().define(counter, patched(good, 0, 0)));
        attempt("future version", () -> new Isolated().define(counter, patched(good, 7, 120)));
        // Turns the iadd of "iconst_1, iadd, dup" into fadd.
        int iadd = new String(good, "ISO-8859-1").indexOf("\u0004\u0060\u0059") + 1;
        attempt("ill-typed", () -> new Isolated().define(counter, patched(good, iadd, 0x62)).getConstructor().newInstance());
    }
}

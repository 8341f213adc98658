import java.io.*;
import java.lang.invoke.*;
import java.nio.file.*;

/**
 * Says what the JVM makes of class files. Standard input has each one's length and bytes;
 * standard output gets a line for each: "ok", or what loading and linking it threw.
 * The classes that they refer to are in the directory that the argument names.
 */
public class Judge {
    static class Loader extends ClassLoader {
        final Path others;

        Loader(Path others) {
            super(ClassLoader.getPlatformClassLoader());
            this.others = others;
        }

        Class<?> define(String name, byte[] bytes) {
            return defineClass(name, bytes, 0, bytes.length);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                return define(name, Files.readAllBytes(others.resolve(name.replace('.', '/') + ".class")));
            } catch (IOException | InvalidPathException e) {
                throw new ClassNotFoundException(name);
            }
        }
    }

    /** Looking for a method links a class, and so verifies it, without running any of its code. */
    static void link(Class<?> c) throws Throwable {
        try {
            MethodHandles.privateLookupIn(c, MethodHandles.lookup())
                .findStatic(c, "no such method", MethodType.methodType(void.class));
        } catch (NoSuchMethodException linked) {
            return;
        } catch (IllegalAccessException e) {
            throw e.getCause() == null ? e : e.getCause();
        }
    }

    public static void main(String[] args) throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
        for (int length; (length = in.readInt()) >= 0; ) {
            byte[] bytes = in.readNBytes(length);
            try {
                link(new Loader(Path.of(args[0])).define(null, bytes));
                System.out.println("ok");
            } catch (Throwable t) {
                System.out.println(t.toString().replaceAll("\\s+", " "));
            }
        }
    }
}

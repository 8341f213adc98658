import java.util.*;
import java.util.stream.Collectors;

/** Stack traces and StackWalker. Frames of the JDK are left out, as their lines vary by release. */
public class StackTraces {
    static class Failure extends Exception {
        Failure(String message, Throwable cause) { super(message, cause); }
    }

    static class Parser {
        final int value;

        Parser(String text) throws Failure {
            try {
                value = Integer.parseInt(text);
            } catch (NumberFormatException e) {
                throw new Failure("bad number", e);
            }
        }
    }

    static class Table {
        static final Throwable WHERE = new Throwable("initialiser");
    }

    static void show(Throwable t) {
        for (; t != null; t = t.getCause()) {
            System.out.println(t);
            for (StackTraceElement frame : t.getStackTrace()) {
                if (frame.getModuleName() == null) System.out.println("  " + frame.toString().replaceAll("main\\$\\d+", "main"));
            }
        }
    }

    static int leaf(int[] data, int i) {
        return data[i];
    }

    static int middle(int[] data, int i) {
        int first = leaf(data, 0);
        return first
            + leaf(data, i);
    }

    static void descend(int depth) {
        if (depth == 0) throw new IllegalStateException("bottom");
        descend(depth - 1);
    }

    static class Walker {
        static void walk() {
            StackWalker walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
            System.out.println("caller " + walker.getCallerClass().getName());
            walker.forEach(f -> System.out.println("  " + f.getDeclaringClass().getSimpleName() + "." + f.getMethodName()
                + f.getDescriptor() + " line " + f.getLineNumber() + " in " + f.getFileName()));
        }

        static long depth(int more) {
            return more > 0 ? depth(more - 1) : StackWalker.getInstance().walk(frames -> frames.collect(Collectors.counting()));
        }
    }

    public static void main(String[] args) throws Exception {
        try {
            new Parser("12x");
        } catch (Failure e) {
            show(e);
        }
        show(Table.WHERE);
        try {
            List.of(1, 0).forEach(n -> System.out.println(6 / n));
        } catch (ArithmeticException e) {
            show(e);
        }
        int[] data = new int[8];
        try {
            for (int i = 0; ; i++) middle(data, i / 5000);
        } catch (ArrayIndexOutOfBoundsException e) {
            e.printStackTrace(System.out);
            show(e.fillInStackTrace());
        }
        try {
            descend(1500);
        } catch (IllegalStateException e) {
            System.out.println("frames kept: " + e.getStackTrace().length);
        }
        StackTraceElement[] here = Thread.currentThread().getStackTrace();
        System.out.println(here[0].getMethodName() + " " + here[0].getModuleName() + " " + here[1]);
        Walker.walk();
        Walker.class.getDeclaredMethod("walk").invoke(null);
        System.out.println("depth " + Walker.depth(100));
    }
}

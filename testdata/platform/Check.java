import java.util.*;

/** Prints what an action returns or throws, so that one failure does not hide the rest. */
class Check {
    interface Query { Object call() throws Throwable; }
    interface Action { void run() throws Throwable; }

    static void show(String name, Query query) {
        Object result;
        try {
            result = query.call();
        } catch (Throwable e) {
            result = e;
        }
        System.out.println(name + ": " + Arrays.deepToString(new Object[] {result}));
    }

    static void run(String name, Action action) {
        show(name, () -> { action.run(); return "done"; });
    }
}

/** When classes are initialised, in what order, and what happens when that fails. */
public class Initialisation {
    static int log(String message) {
        System.out.println(message);
        return message.length();
    }

    interface Silent { int ID = log("Silent"); }

    interface WithDefault {
        int ID = log("WithDefault");
        default void run() {}
    }

    static class Base {
        static int shared = log("Base");
        int field = log("Base field");
        Base() { log("Base constructor"); }
    }

    static class Derived extends Base implements Silent, WithDefault {
        static final String CONSTANT = "constant";
        static { log("Derived"); }
        { log("Derived block"); }
        Derived() { log("Derived constructor"); }
    }

    static class Egg { static int value = Hen.value + 1; }

    static class Hen { static int value = Egg.value + 10; }

    static class Broken {
        static int value = 1 / (log("Broken") - 6);
    }

    static class BrokenChild extends Broken { static { log("never"); } }

    static class Fatal {
        static { if (log("Fatal") > 0) throw new AssertionError("an Error is not wrapped"); }
    }

    static class Named { static { log("Named"); } }

    static class Late {
        static { log("Late"); }
        static int twice(int n) { return 2 * n; }
    }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (NoClassDefFoundError e) {
            log(e.toString());
        } catch (Error e) {
            log(e + " caused by " + e.getCause());
        }
    }

    public static void main(String[] args) throws Exception {
        log(Derived.CONSTANT + " " + new Derived[1].length + " " + Derived.class.getSimpleName());
        log("through the subclass: " + Derived.shared);
        new Derived();
        log("interface field: " + Silent.ID);
        log("cycle: " + Hen.value + " " + Egg.value);
        attempt(() -> Broken.value++);
        attempt(() -> Broken.value++);
        attempt(BrokenChild::new);
        attempt(BrokenChild::new);
        attempt(Fatal::new);
        attempt(Fatal::new);
        Class<?> named = Class.forName("Initialisation$Named", false, Initialisation.class.getClassLoader());
        log("loaded, and an instance test gives " + (((Object) named) instanceof Named));
        Class.forName(named.getName());
        long sum = 0;
        for (int i = 0; i < 50_000; i++) {
            if (i == 49_990) log("nearly there");
            sum += i > 49_990 ? Late.twice(i) : i;
        }
        log("sum " + sum);
    }
}

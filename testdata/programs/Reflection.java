import java.lang.reflect.*;
import java.util.*;

/** Looking at classes, and using their members, by reflection. */
public class Reflection {
    static class Box<T extends Comparable<T>> implements Comparable<Box<T>> {
        private static long made;
        private final T content;
        protected volatile Map<String, ? super List<T[]>> index;
        transient short small = 3;

        private Box(T content) {
            this.content = Objects.requireNonNull(content, "no content");
            made++;
        }

        @Override public int compareTo(Box<T> other) { return content.compareTo(other.content); }
        static double mix(byte b, char c, long l, float f, double d, boolean z) { return z ? b + c + l + f + d : 0; }
        private synchronized <E extends Exception> void fail(E e, String... notes) throws E { throw e; }
    }

    interface Action { Object run() throws Exception; }

    static void attempt(Action action) {
        try {
            System.out.println(action.run());
        } catch (InvocationTargetException e) {
            System.out.println("target threw " + e.getCause());
        } catch (Exception e) {
            System.out.println(e.getClass().getName());
        }
    }

    public static void main(String[] args) throws Exception {
        class Local {}
        Object anonymous = new Object() {};
        for (Class<?> c : List.of(Box.class, Local.class, anonymous.getClass(), Action.class, int.class, void.class, Box[][].class, Map.Entry.class)) {
            System.out.println(c + "|" + c.getSimpleName() + "|" + c.getCanonicalName() + "|" + c.getModifiers() + "|" + c.getSuperclass()
                + "|" + Arrays.toString(c.getGenericInterfaces()) + "|" + c.getDeclaringClass() + "|" + c.getEnclosingMethod() + "|"
                + c.getNestHost().getName() + "|" + c.getComponentType() + "|" + c.getModule().getName());
        }
        Set<String> members = new TreeSet<>();
        for (Field f : Box.class.getDeclaredFields()) members.add(f.toGenericString());
        for (Method m : Box.class.getDeclaredMethods()) members.add(m.toGenericString() + " " + m.isBridge() + " " + m.isVarArgs());
        for (Constructor<?> c : Box.class.getDeclaredConstructors()) members.add(c.toGenericString() + " " + c.getParameters()[0].getType());
        for (Class<?> c : Reflection.class.getDeclaredClasses()) members.add(c.toGenericString());
        members.forEach(System.out::println);

        Constructor<?> constructor = Box.class.getDeclaredConstructor(Comparable.class);
        Method mix = Box.class.getDeclaredMethod("mix", byte.class, char.class, long.class, float.class, double.class, boolean.class);
        double sum = 0;
        // Often enough that JDK 17 generates accessor classes.
        for (int i = 0; i < 40; i++) {
            constructor.newInstance(i);
            sum += (Double) mix.invoke(null, (byte) -1, 'a', i, 2L, 0.5f, true);
        }
        Object box = constructor.newInstance("old");
        Field content = Box.class.getDeclaredField("content"), small = Box.class.getDeclaredField("small");
        content.setAccessible(true);
        content.set(box, "new");
        small.setByte(box, (byte) -9);
        System.out.println(sum + " " + Box.class.getDeclaredField("made").getLong(null) + " " + content.get(box) + " " + small.getDouble(box));

        attempt(() -> Comparable.class.getMethod("compareTo", Object.class).invoke(box, new Box<>("pew")));
        attempt(() -> Box.class.getDeclaredMethod("fail", Exception.class, String[].class).invoke(box, new Exception("thrown"), null));
        attempt(() -> constructor.newInstance((Object) null));
        attempt(() -> mix.invoke(null, 1, 'a', 1, 1, 1, true));
        attempt(() -> mix.invoke(null));
        attempt(() -> Object.class.getMethod("toString").invoke(null));
        attempt(() -> String.class.getMethod("length").invoke(box));
        attempt(() -> small.getByte(box));
        attempt(() -> Box.class.getMethod("mix"));
        attempt(() -> Class.forName("no.such.Thing"));
        attempt(() -> Class.forName("java/lang/String"));
        attempt(() -> Class.forName("[[Ljava.lang.String;"));
        attempt(() -> Number.class.getConstructor().newInstance());
        attempt(() -> String.class.getDeclaredField("value").get(""));
        attempt(() -> { String.class.getDeclaredField("value").setAccessible(true); return "opened"; });

        Object grid = Array.newInstance(long.class, 2, 3), row = Array.get(grid, 1);
        Array.setInt(row, 0, 7);
        Array.set(row, 2, 'a');
        System.out.println(Arrays.deepToString((Object[]) grid) + " " + Array.getLength(row) + " " + Array.getDouble(row, 2));
        attempt(() -> Array.getInt(row, 0));
        attempt(() -> Array.get(row, 3));
        attempt(() -> Array.getLength("text"));
        attempt(() -> Array.newInstance(String.class, -1));
    }
}

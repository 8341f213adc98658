import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.*;
import java.util.function.IntBinaryOperator;

/** Method handles: lookups, combinators, call sites and the lambda metafactory. */
public class Handles {
    static class Base { String name() { return "base"; } }

    static class Derived extends Base {
        static long total;
        double weight;

        Derived(double weight) { this.weight = weight; }
        @Override String name() { return "derived"; }
        static Lookup inside() { return lookup(); }
    }

    static int divide(int a, int b) { return a / b; }
    static boolean ordered(int a, int b) { return a <= b; }
    static int step(int sum, int i) { return sum + i * i; }

    interface Action { void run() throws Throwable; }

    static void attempt(Action action) {
        try {
            action.run();
        } catch (Throwable t) {
            System.out.println(t.getClass().getName());
        }
    }

    public static void main(String[] args) throws Throwable {
        Lookup lookup = lookup();
        MethodType binary = methodType(int.class, int.class, int.class);
        MethodHandle divide = lookup.findStatic(Handles.class, "divide", binary);
        MethodHandle name = lookup.findVirtual(Base.class, "name", methodType(String.class));
        Derived d = (Derived) lookup.findConstructor(Derived.class, methodType(void.class, double.class)).invokeExact(2.5);
        System.out.println((int) divide.invokeExact(42, 5) + " " + divide.invoke((byte) 9, Integer.valueOf(2)) + " " + divide.invokeWithArguments(8, 2));
        System.out.println(name.invoke(d) + " " + Derived.inside().findSpecial(Base.class, "name", methodType(String.class), Derived.class).invoke(d));
        System.out.println(lookup.findVirtual(List.class, "size", methodType(int.class)).bindTo(List.of(1, 2)).invoke() + " " + lookup.revealDirect(name));
        lookup.findStaticSetter(Derived.class, "total", long.class).invokeExact(1L << 35);
        System.out.println(Derived.total + " " + (double) lookup.findGetter(Derived.class, "weight", double.class).invokeExact(d));
        System.out.println(lookup.unreflect(Arrays.class.getMethod("asList", Object[].class)).invoke("a", 2, 'c'));

        MethodHandle swapped = permuteArguments(divide, binary, 1, 0);
        MethodHandle larger = guardWithTest(lookup.findStatic(Handles.class, "ordered", binary.changeReturnType(boolean.class)), swapped, divide);
        MethodHandle safe = catchException(larger, ArithmeticException.class, dropArguments(constant(int.class, -1), 0, ArithmeticException.class));
        int sum = 0;
        // Often enough that the JDK makes code for this one handle.
        for (int i = 0; i < 300; i++) sum += (int) safe.invokeExact(i, 17);
        MethodHandle parse = lookup.findStatic(Integer.class, "parseInt", methodType(int.class, String.class));
        System.out.println(sum + " " + filterArguments(insertArguments(divide, 1, 3), 0, parse).invoke("99") + " " + divide.asSpreader(int[].class, 2).invoke(new int[] {6, 3}));
        System.out.println(countedLoop(constant(int.class, 10), null, lookup.findStatic(Handles.class, "step", binary)).invoke());

        MutableCallSite site = new MutableCallSite(divide);
        MethodHandle dynamic = site.dynamicInvoker();
        System.out.println((int) dynamic.invokeExact(100, 5));
        site.setTarget(lookup.findStatic(Math.class, "max", binary));
        System.out.println((int) dynamic.invokeExact(100, 5));
        CallSite factory = LambdaMetafactory.metafactory(lookup, "applyAsInt", methodType(IntBinaryOperator.class), binary, divide, binary);
        System.out.println(((IntBinaryOperator) factory.getTarget().invokeExact()).applyAsInt(81, 9));

        attempt(() -> System.out.println((long) divide.invokeExact(1, 1)));
        attempt(() -> divide.invoke(1, 0));
        attempt(() -> name.invoke("text"));
        attempt(() -> name.invoke((Base) null));
        attempt(() -> lookup.findStatic(Handles.class, "absent", binary));
        attempt(() -> lookup.findVirtual(Handles.class, "divide", binary));
        attempt(() -> lookup.findGetter(Derived.class, "weight", int.class));
        attempt(() -> lookup.findGetter(String.class, "hash", int.class));
    }
}

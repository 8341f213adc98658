import java.lang.reflect.*;
import java.util.*;

/** Dynamic proxies: boxing, default methods, and exceptions that were not declared. */
public class Proxies {
    public interface Calculator {
        long add(int a, long b);
        void reset() throws java.io.IOException;
        void close();
        default long twice(int a) { return add(a, a); }
    }

    interface Internal { boolean ready(); }

    static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Proxies.class.getClassLoader(), new Class<?>[] {type, Cloneable.class}, handler));
    }

    public static void main(String[] args) {
        Calculator calculator = proxy(Calculator.class, (self, method, arguments) -> {
            System.out.println(method.getName() + " " + Arrays.toString(arguments));
            if (method.isDefault()) return InvocationHandler.invokeDefault(self, method, arguments);
            return switch (method.getName()) {
                case "add" -> (Integer) arguments[0] + (Long) arguments[1];
                case "toString" -> "a calculator";
                default -> throw new java.io.IOException("checked");
            };
        });
        System.out.println(calculator.twice(21));
        System.out.println(calculator.toString() + " " + Proxy.isProxyClass(calculator.getClass()) + " " + (calculator instanceof Cloneable));
        try {
            calculator.reset();
        } catch (java.io.IOException e) {
            System.out.println(e);
        }
        try {
            calculator.close();
        } catch (UndeclaredThrowableException e) {
            System.out.println("undeclared " + e.getCause());
        }
        List<String> target = new ArrayList<>(), calls = new ArrayList<>();
        @SuppressWarnings("unchecked")
        List<String> spy = proxy(List.class, (self, method, arguments) -> {
            calls.add(method.getName());
            return method.invoke(target, arguments);
        });
        Collections.addAll(spy, "b", "a");
        spy.sort(null);
        System.out.println(target + " " + calls);
        Internal internal = proxy(Internal.class, (self, method, arguments) -> true);
        System.out.println(internal.ready() + " " + internal.getClass().getModule().isNamed() + " " + calculator.getClass().getModule().isNamed());
    }
}

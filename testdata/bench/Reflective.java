import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.IntUnaryOperator;

/** What frameworks do: reflective calls and fields, a proxy, and a lock on a class that has an identity hash. */
public class Reflective {
    public int count;

    public int add(int step) {
        return count += step;
    }

    static synchronized int next(int x) {
        return x + 1;
    }

    public static void main(String[] args) throws Exception {
        int rounds = (int) (1_500_000 * (args.length > 0 ? Double.parseDouble(args[0]) : 1));
        Reflective target = new Reflective();
        Method add = Reflective.class.getMethod("add", int.class);
        Field count = Reflective.class.getField("count");
        IntUnaryOperator proxy = (IntUnaryOperator) Proxy.newProxyInstance(Reflective.class.getClassLoader(),
                new Class<?>[] {IntUnaryOperator.class}, (self, method, arguments) -> (Integer) arguments[0] * 3);
        Reflective.class.hashCode();
        long checksum = 0;
        for (int i = 0; i < rounds; i++) {
            add.invoke(target, i & 3);
            checksum += count.getInt(target) + proxy.applyAsInt(i) + next(i);
        }
        System.out.println(checksum);
    }
}

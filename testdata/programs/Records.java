import java.util.*;

/** Records, sealed types and instanceof patterns, in a small symbolic differentiator. */
public class Records {
    sealed interface Expr permits Num, Var, Sum, Product {}
    record Num(long value) implements Expr {}
    record Var(String name) implements Expr {}
    record Sum(Expr left, Expr right) implements Expr {}
    record Product(Expr left, Expr right) implements Expr {}

    record Range(int low, int high) {
        Range {
            if (low > high) throw new IllegalArgumentException(low + " > " + high);
        }
    }

    record Everything<T>(boolean z, byte b, char c, short s, int i, long l, float f, double d, T t) {}
    record Nothing() {}

    static Expr sum(Expr a, Expr b) {
        if (a instanceof Num x && b instanceof Num y) return new Num(x.value() + y.value());
        return a.equals(new Num(0)) ? b : b.equals(new Num(0)) ? a : new Sum(a, b);
    }

    static Expr product(Expr a, Expr b) {
        if (a instanceof Num x && x.value() <= 1) return x.value() == 0 ? a : b;
        if (b instanceof Num y && y.value() <= 1) return y.value() == 0 ? b : a;
        return new Product(a, b);
    }

    static Expr derive(Expr e) {
        if (e instanceof Sum s) return sum(derive(s.left()), derive(s.right()));
        if (e instanceof Product p) return sum(product(derive(p.left()), p.right()), product(p.left(), derive(p.right())));
        return new Num(e instanceof Var ? 1 : 0);
    }

    public static void main(String[] args) {
        Expr x = new Var("x"), e = new Sum(new Product(x, x), new Product(new Num(3), x));
        for (int i = 0; i < 3; i++, e = derive(e)) System.out.println(e + " " + e.hashCode());
        var all = new Everything<>(true, (byte) -1, 'c', (short) 2, 3, 4L, Float.NaN, -0.0, List.of("t"));
        System.out.println(all + " " + all.hashCode() + " " + new Nothing() + " " + new Nothing().equals(null));
        System.out.println(all.equals(new Everything<>(true, (byte) -1, 'c', (short) 2, 3, 4L, Float.NaN, -0.0, List.of("t"))));
        System.out.println(new HashSet<>(List.of(new Range(1, 2), new Range(1, 2), new Range(0, 9))).size());
        try {
            new Range(2, 1);
        } catch (IllegalArgumentException ex) {
            System.out.println(ex.getMessage());
        }
        System.out.println(Expr.class.isSealed() + " " + Arrays.toString(Expr.class.getPermittedSubclasses()));
        for (var component : Everything.class.getRecordComponents()) {
            System.out.println(component.getName() + " " + component.getGenericType() + " " + component.getAccessor().getName());
        }
        System.out.println(Range.class.isRecord() + " " + Expr.class.isRecord() + " " + Range.class.getSuperclass());
    }
}

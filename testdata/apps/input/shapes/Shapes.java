package shapes;

import java.util.*;
import java.util.function.*;

/** Something for a compiler to compile: generics, lambdas, inner classes, enums and constants. */
public class Shapes {
    enum Unit { METRE, FOOT }

    interface Shape extends Comparable<Shape> {
        double area();

        default int compareTo(Shape other) { return Double.compare(area(), other.area()); }
    }

    static final double FOOT = 12 * 2.54e-2;

    static <T extends Comparable<? super T>> T largest(List<? extends T> items, Supplier<T> otherwise) {
        return items.isEmpty() ? otherwise.get() : Collections.max(items);
    }

    public static void main(String[] args) throws Exception {
        List<Shape> shapes = new ArrayList<>();
        for (Unit unit : Unit.values()) {
            switch (unit) {
                case METRE: shapes.add(() -> 1); break;
                default: shapes.add(new Shape() { public double area() { return FOOT * FOOT; } });
            }
        }
        try (AutoCloseable last = () -> System.out.println("done")) {
            System.out.println("largest " + largest(shapes, () -> null).area());
        }
    }
}

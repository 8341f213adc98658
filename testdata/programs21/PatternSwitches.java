import java.util.*;

/** Pattern switches, record patterns and sequenced collections. */
public class PatternSwitches {
    sealed interface Shape permits Circle, Rectangle, Unit {}
    record Circle(int radius) implements Shape {}
    record Rectangle(int width, int height) implements Shape {}
    enum Unit implements Shape { DOT, LINE }
    record Pair<A, B>(A first, B second) {}

    record Faulty(int value) {
        @Override public int value() { throw new IllegalStateException("accessor"); }
    }

    static String name(Shape shape) {
        return switch (shape) {
            case Circle(int r) when r == 0 -> "point";
            case Circle c -> "circle of " + c.radius();
            case Rectangle(var w, var h) when w == h -> "square of " + w;
            case Rectangle r -> r.toString();
            case Unit.DOT -> "dot";
            case Unit.LINE -> "line";
        };
    }

    static String describe(Object o) {
        return switch (o) {
            case null -> "null";
            case Integer i when i > 9 -> "large " + i;
            case Number n -> "number " + n;
            case String s -> switch (s) {
                case "yes" -> "agreed";
                case String other when other.isEmpty() -> "silent";
                default -> "said " + s;
            };
            case Thread.State state -> switch (state) {
                case NEW -> "new";
                case Thread.State other -> "state " + other.ordinal();
            };
            case int[] array -> array.length + " ints";
            case Pair(Shape a, Pair(Shape b, var rest)) -> name(a) + ", " + name(b) + ", " + describe(rest);
            case Shape s -> name(s);
            case Faulty(int value) -> "value " + value;
            default -> o.getClass().getSimpleName();
        };
    }

    public static void main(String[] args) {
        for (Object o : Arrays.asList(null, 3, 42, 2.5, "yes", "", "no", Thread.State.NEW, Thread.State.WAITING, new int[2], new Circle(0), Unit.LINE,
                new Rectangle(2, 2), new Pair<>(new Circle(4), new Pair<>(new Rectangle(1, 2), Unit.DOT)), new Pair<>(1, 2))) {
            System.out.println(describe(o));
        }
        try {
            describe(new Faulty(1));
        } catch (MatchException e) {
            System.out.println(e.getCause());
        }
        SequencedSet<String> set = new LinkedHashSet<>(List.of("b", "c"));
        set.addFirst("a");
        System.out.println(set.reversed() + " " + List.of(1, 2, 3).getLast());
    }
}

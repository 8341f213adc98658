import java.util.*;
import java.util.function.*;

/** Lambdas and every kind of method reference, with captures, boxing and default methods. */
public class Lambdas {
    interface Shape {
        double area();
        default Supplier<String> describer() { return () -> "area " + area(); }
        default Shape scaled(double k) { return () -> k * k * area(); }
        static Shape square(int side) { return () -> side * side; }
    }

    interface Marker {}

    static class Account {
        final String owner;
        long balance;

        Account() { this("nobody"); }
        Account(String owner) { this.owner = owner; }
        private long deposit(long amount) { return balance += amount; }
        @Override public String toString() { return owner + ":" + balance; }
    }

    static class Savings extends Account {
        Supplier<String> plain() { return super::toString; }
        @Override public String toString() { return "savings"; }
    }

    static <A, B, C> Function<A, Function<B, C>> curry(BiFunction<A, B, C> f) {
        return a -> b -> f.apply(a, b);
    }

    static IntUnaryOperator factorial = n -> n < 2 ? 1 : n * Lambdas.factorial.applyAsInt(n - 1);

    public static void main(String[] args) {
        System.out.println(Shape.square(3).scaled(0.5).describer().get());
        Supplier<Account> anonymous = Account::new;
        Function<String, Account> named = Account::new;
        IntFunction<long[][]> rows = long[][]::new;
        UnaryOperator<int[]> copy = int[]::clone;
        System.out.println(anonymous.get() + " " + named.apply("ada") + " " + rows.apply(4).length + " " + copy.apply(new int[] {8})[0]);
        Account account = named.apply("bob");
        LongConsumer bound = account::deposit;
        BiFunction<Account, Integer, Object> unbound = Account::deposit;
        bound.accept(5);
        System.out.println(unbound.apply(account, 6) + " " + new Savings().plain().get());

        byte b = 1; long l = 1L << 40; float f = 1.5f; char c = 'x'; double d = -2.25; boolean z = true;
        Supplier<String> captures = () -> b + " " + l + " " + f + " " + c + " " + d + " " + z + " " + account;
        System.out.println(captures.get());
        Function<Integer, Integer> addTen = curry(Integer::sum).apply(10);
        System.out.println(addTen.andThen(n -> n * 2).compose(String::length).apply("four") + " " + factorial.applyAsInt(12));
        Function<Object[], List<Object>> varargs = Arrays::asList;
        BiFunction<String, String, List<String>> spread = Arrays::asList;
        System.out.println(varargs.apply(new Object[] {1, 2}) + " " + spread.apply("a", "b"));

        List<String> words = new ArrayList<>(List.of("pear", "fig", "", "apple", "kiwi"));
        words.removeIf(Predicate.not(Predicate.not(String::isEmpty)));
        words.sort(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));
        System.out.println(words + " " + Optional.of(words).map(w -> w.get(0)).filter(w -> w.length() > 9).orElseGet(() -> "none"));
        Runnable marked = (Runnable & Marker) () -> System.out.println("marked");
        marked.run();
        System.out.println((marked instanceof Marker) + " " + marked.getClass().isSynthetic() + " " + marked.getClass().isHidden());
    }
}

import static java.util.stream.Collectors.*;

import java.util.*;
import java.util.stream.*;

/** Sequential streams and collectors. */
public class Streams {
    record Order(String customer, String item, int quantity, double price) {
        double total() { return quantity * price; }
    }

    public static void main(String[] args) {
        List<Order> orders = """
            ada,tea,3,2.5
            bob,cake,1,4.25
            ada,cake,2,4.25
            cy,tea,5,2.5
            bob,jam,4,1.75
            """.lines().map(line -> line.split(","))
            .map(f -> new Order(f[0], f[1], Integer.parseInt(f[2]), Double.parseDouble(f[3]))).toList();
        System.out.println(orders.stream().collect(groupingBy(Order::customer, TreeMap::new, summingDouble(Order::total))).toString());
        System.out.println(orders.stream().collect(partitioningBy(o -> o.quantity() > 2, mapping(Order::item, joining("|", "<", ">")))));
        System.out.println(orders.stream().collect(toMap(Order::item, Order::quantity, Integer::sum, LinkedHashMap::new)).toString());
        System.out.println(orders.stream().max(Comparator.comparingDouble(Order::total)).map(Order::customer).orElseThrow());
        IntSummaryStatistics stats = orders.stream().mapToInt(Order::quantity).summaryStatistics();
        System.out.println(stats.getMin() + " " + stats.getMax() + " " + stats.getAverage());

        System.out.println(Stream.iterate(new long[] {0, 1}, f -> new long[] {f[1], f[0] + f[1]})
            .map(f -> f[0]).dropWhile(n -> n < 100).takeWhile(n -> n < 5000).collect(toList()));
        System.out.println(IntStream.rangeClosed(1, 30).boxed().flatMap(a -> IntStream.rangeClosed(a, 30)
            .filter(b -> Math.sqrt(a * a + b * b) % 1 == 0).mapToObj(b -> a + "," + b)).limit(6).toList());
        System.out.println(Arrays.toString("mississippi".chars().distinct().sorted().map(c -> c - 'a').toArray()));
        System.out.println(LongStream.range(1, 21).reduce(1, (a, b) -> a * b) + " " + DoubleStream.generate(() -> 0.1).limit(10).sum());
        System.out.println(Stream.of(1, 2, 3, 4).peek(n -> System.out.print("saw " + n + ", ")).anyMatch(n -> n > 1));
        Stream<Order> once = orders.stream();
        System.out.println(once.skip(1).count());
        try {
            once.count();
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage());
        }
    }
}

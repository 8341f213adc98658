import static java.util.stream.Collectors.*;

import java.util.*;
import java.util.function.IntUnaryOperator;
import java.util.stream.*;

/** Streams, collectors and composed lambdas. */
public class Pipelines {
    record Sale(String region, int units, long cents, List<Integer> items) {}

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (300 * scale);
        List<String> regions = List.of("north", "south", "east", "west", "centre");
        List<Sale> sales = IntStream.range(0, 1000)
            .mapToObj(i -> new Sale(regions.get(i * i % 5), i * 7 % 23, i * 7919L % 10_000, List.of(i % 50, i % 31, i % 200))).toList();
        long checksum = 0;
        for (int round = 0; round < rounds; round++) {
            int least = round % 10;
            Map<String, Long> revenue = sales.stream().filter(s -> s.units() > least).collect(groupingBy(Sale::region, summingLong(s -> s.units() * s.cents())));
            long kinds = sales.stream().flatMap(s -> s.items().stream()).map(item -> item + least).distinct().count();
            int best = sales.stream().filter(s -> s.units() == least).sorted(Comparator.comparingLong(Sale::cents).reversed())
                .limit(5).map(Sale::region).collect(joining(",")).hashCode();
            IntUnaryOperator step = ((IntUnaryOperator) n -> n * 3 + least).andThen(n -> n ^ n >> 3);
            long squares = IntStream.range(0, 3000).map(step).filter(n -> n % 3 != 0).mapToLong(n -> (long) n * n).sum();
            checksum = checksum * 31 + revenue.hashCode() + kinds + best + squares;
        }
        System.out.println(checksum);
    }
}

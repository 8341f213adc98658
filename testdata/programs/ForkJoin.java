import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

/** Fork/join tasks and parallel streams. */
public class ForkJoin {
    static class Queens extends RecursiveTask<Integer> {
        static final int ALL = (1 << 7) - 1;
        final int columns, left, right;

        Queens(int columns, int left, int right) {
            this.columns = columns;
            this.left = left;
            this.right = right;
        }

        @Override protected Integer compute() {
            if (columns == ALL) return 1;
            List<Queens> next = new ArrayList<>();
            for (int free = ALL & ~(columns | left | right); free != 0; free &= free - 1) {
                int bit = Integer.lowestOneBit(free);
                next.add(new Queens(columns | bit, (left | bit) << 1, (right | bit) >> 1));
            }
            int solutions = 0;
            for (Queens q : invokeAll(next)) solutions += q.join();
            return solutions;
        }
    }

    public static void main(String[] args) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(4);
        System.out.println("queens " + pool.invoke(new Queens(0, 0, 0)) + " " + new Queens(0, 0, 0).invoke());
        System.out.println(pool.submit(() -> LongStream.range(0, 20_000).parallel().map(n -> n * n).sum()).get());
        pool.shutdown();
        System.out.println(IntStream.range(0, 2000).parallel().boxed().collect(Collectors.groupingBy(n -> n * n % 7, TreeMap::new, Collectors.counting())).toString());
        System.out.println(IntStream.range(0, 26).parallel().mapToObj(i -> Character.toString('a' + i)).collect(Collectors.joining()));
        System.out.println(IntStream.range(1, 5000).parallel().filter(n -> n % 91 == 90).findFirst());
        int[] data = new Random(3).ints(9000, 0, 1000).toArray();
        Arrays.parallelSort(data);
        Arrays.parallelPrefix(data, Integer::sum);
        System.out.println(Arrays.hashCode(data));
        try {
            IntStream.range(0, 100).parallel().forEach(n -> Objects.checkIndex(n, 99));
        } catch (IndexOutOfBoundsException e) {
            System.out.println(e.getClass());
        }
    }
}

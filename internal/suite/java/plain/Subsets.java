import java.util.concurrent.RecursiveTask;

/** Counts the subsets of some weights that fit a sack, by a search that forks near its root. */
public class Subsets extends RecursiveTask<Long> {
    static final int[] WEIGHTS = java.util.stream.IntStream.range(0, 22).map(i -> 10 + Work.below(90, i)).toArray();
    final int item, room;

    Subsets(int item, int room) {
        this.item = item;
        this.room = room;
    }

    static long count(int item, int room) {
        if (room < 0) return 0;
        return item == WEIGHTS.length ? 1 : count(item + 1, room) + count(item + 1, room - WEIGHTS[item]);
    }

    @Override
    protected Long compute() {
        if (item == 8 || room < 0) return count(item, room);
        Subsets without = new Subsets(item + 1, room);
        without.fork();
        return new Subsets(item + 1, room - WEIGHTS[item]).compute() + without.join();
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int sack = Work.scaled(args, 4); sack > 0; sack--) sum += new Subsets(0, 500 + sack % 50).invoke();
        System.out.println(sum);
    }
}

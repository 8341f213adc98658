/** Recursion in eleven threads, one for each place of the first queen. */
public class Queens {
    static final int N = 11, ALL = (1 << N) - 1;

    static long place(int columns, int left, int right) {
        long ways = columns == ALL ? 1 : 0;
        for (int free = ALL & ~(columns | left | right); free != 0; free &= free - 1) {
            int bit = free & -free;
            ways += place(columns | bit, (left | bit) << 1, (right | bit) >> 1);
        }
        return ways;
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(Team.run(N, id -> {
            long ways = 0;
            for (int again = 0; again < 8; again++) {
                ways = place(1 << id, 2 << id, 1 << id >> 1);
            }
            return ways;
        }));
    }
}

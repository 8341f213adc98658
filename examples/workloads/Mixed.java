import java.util.ArrayDeque;

/** Five threads of arithmetic and four of object code, at once. */
public class Mixed {
    static long integrate(int id) {
        double sum = 0;
        for (int i = 0; i < 1_500_000; i++) {
            double x = (i + id) * 1e-6;
            sum += x * x * (1 - x);
        }
        return (long) sum;
    }

    static long shuffle(int id) {
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        long sum = 0;
        for (int i = 0; i < 200_000; i++) {
            queue.addLast(new int[] {i, id});
            if (queue.size() > 100) {
                sum += queue.removeFirst()[0];
            }
        }
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(Team.run(9, id -> id % 2 == 0 ? integrate(id) : shuffle(id)));
    }
}

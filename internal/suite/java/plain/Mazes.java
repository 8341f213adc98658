import java.util.*;

/** One thread floods mazes from a corner, breadth first. */
public class Mazes {
    static final int SIDE = 200;

    public static void main(String[] args) {
        long sum = 0;
        int[] distance = new int[SIDE * SIDE], steps = {1, -1, SIDE, -SIDE};
        for (int maze = Work.scaled(args, 10); maze > 0; maze--) {
            for (int i = 0; i < distance.length; i++) distance[i] = i > 2 * SIDE && Work.below(4, (long) maze * distance.length + i) == 0 ? -1 : 0;
            Deque<Integer> front = new ArrayDeque<>(List.of(0));
            for (distance[0] = 1; !front.isEmpty(); ) {
                int cell = front.poll();
                for (int step : steps) {
                    int next = cell + step;
                    if (next < 0 || next >= distance.length || distance[next] != 0) continue;
                    sum += distance[next] = distance[cell] + 1;
                    front.add(next);
                }
            }
        }
        System.out.println(sum);
    }
}

import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/** One thread: builds a random graph, finds shortest paths in it, and then digests them with arithmetic. */
public class Routes {
    record Step(int node, int distance) implements Comparable<Step> {
        @Override
        public int compareTo(Step o) {
            return Integer.compare(distance, o.distance);
        }
    }

    public static void main(String[] args) {
        SplittableRandom random = new SplittableRandom(7);
        Step[][] edges = new Step[20_000][4];
        for (Step[] out : edges) {
            Arrays.setAll(out, i -> new Step(random.nextInt(edges.length), 1 + random.nextInt(99)));
        }
        int[] best = new int[edges.length];
        Arrays.fill(best, -1);
        PriorityQueue<Step> frontier = new PriorityQueue<>();
        frontier.add(new Step(0, 0));
        while (!frontier.isEmpty()) {
            Step step = frontier.poll();
            if (best[step.node] < 0) {
                best[step.node] = step.distance;
                for (Step edge : edges[step.node]) {
                    frontier.add(new Step(edge.node, step.distance + edge.distance));
                }
            }
        }
        double score = 0;
        for (int distance : best) {
            double x = distance;
            for (int i = 0; i < 60; i++) {
                x = x * 0.97 + 0.01 * i;
            }
            score += x;
        }
        System.out.println(score);
    }
}

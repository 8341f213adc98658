/** Follows particles through a chaotic map. Each thread has an equal share of them. */
public class Orbits {
    public static void main(String[] args) throws Exception {
        int particles = Work.scaled(args, 4000);
        System.out.println(Crew.run(Crew.CORES, index -> {
            long crossings = 0;
            for (int p = Crew.share(particles, index, Crew.CORES); p < Crew.share(particles, index + 1, Crew.CORES); p++) {
                double x = Work.fraction(p) / 2, y = 0;
                for (int step = 0; step < 3000; step++) {
                    double next = 1 - 1.4 * x * x + y;
                    if (next * x < 0) crossings++;
                    y = 0.3 * x;
                    x = next;
                }
            }
            return crossings;
        }));
    }
}

/** Five threads walk at random through a table of 12 MB, and five only compute. */
public class Rambles {
    static final int[] PLACES = new int[3 << 20];

    public static void main(String[] args) throws Exception {
        int steps = Work.scaled(args, 80_000);
        System.out.println(new Crew().start("walker", 5, index -> {
            int place = index;
            for (int step = 0; step < steps; step++) place = Work.below(PLACES.length, place + PLACES[place] + step);
            return place;
        }).start("thinker", 5, index -> Work.integrate(index, 20 * steps)).join());
    }
}

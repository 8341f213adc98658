/** Sixteen threads each make a request, of any of four sizes, and then pause for a millisecond. */
public class Visitors {
    public static void main(String[] args) throws Exception {
        int requests = Work.scaled(args, 15);
        System.out.println(Crew.run(16, visitor -> {
            long state = visitor;
            for (int request = 0; request < requests; request++) {
                state = Work.stir(state, 30_000 * (1 + Work.below(4, state)));
                Thread.sleep(1);
            }
            return state;
        }));
    }
}

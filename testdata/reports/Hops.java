/** Makes as many short calls on an SPE as its argument says, under the annotation scheduler. */
public class Hops {
    @interface RunOnSPE {}

    @RunOnSPE
    static long hop(long x) {
        return x * 31 + (x >>> 7);
    }

    public static void main(String[] args) {
        long x = 1;
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            x = hop(x);
        }
        System.out.println(x);
    }
}

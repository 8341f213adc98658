/** A programmer's wrong guesses. The static scheduler undoes them, and the spe scheduler moves the rest. */
public class Misplaced {
    @interface RunOnSPE {}

    static final class Node {
        Node next;
        int weight;
    }

    /** It suits an SPE, but is not annotated. */
    static double integrate() {
        double sum = 0;
        for (int i = 0; i < 500_000; i++) {
            double x = i * 1e-6;
            sum += x * x * (1 - x);
        }
        return sum;
    }

    /** It suits an SPE too, but is too short to repay the journey. */
    @RunOnSPE
    static long scramble(long x) {
        for (int i = 0; i < 1_000; i++) {
            x ^= x << 13;
            x ^= x >>> 7;
        }
        return x;
    }

    /** It is long enough, and suits an SPE. */
    @RunOnSPE
    static long stir(long x) {
        for (int i = 0; i < 1_000_000; i++) {
            x = x * 31 + (x >>> 7);
        }
        return x;
    }

    /** It suits the PPE, where it is. */
    static int link() {
        Node head = new Node();
        for (int i = 0; i < 200_000; i++) {
            Node node = new Node();
            node.weight = head.weight;
            head.next = node;
            head = node;
        }
        return head.weight;
    }

    public static void main(String[] args) {
        long x = (long) integrate() + link();
        for (int i = 0; i < 20; i++) {
            x = scramble(x);
        }
        System.out.println(stir(x));
    }
}

import java.util.*;

/** The messages that the VM itself writes into NullPointerException and ClassCastException. */
public class HelpfulMessages {
    static class Node {
        Node next;
        int value;
        long[] weights;
        Node[][] grid = new Node[2][2];

        Node find(String key, int[] hints, double scale) { return null; }
    }

    static Node root;
    static Runnable task;
    static RuntimeException problem;
    static Object lock;

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (NullPointerException | ClassCastException e) {
            System.out.println(e.getClass().getSimpleName() + ": " + e.getMessage());
        }
    }

    static void use(Object o) {}

    public static void main(String[] args) {
        Node node = new Node();
        attempt(() -> use(root.value));
        attempt(() -> root.value = 1);
        attempt(() -> use(new Node().next.next));
        attempt(() -> use(node.find("k", null, 1).value));
        attempt(() -> node.next.find("k", null, 1));
        attempt(() -> use(node.weights.length));
        attempt(() -> use(node.weights[0]));
        attempt(() -> node.weights[0] = 1);
        attempt(() -> use(node.grid[1][node.value].next));
        attempt(() -> task.run());
        attempt(() -> { throw problem; });
        attempt(() -> { synchronized (lock) { use(lock); } });
        attempt(() -> { String local = null; use(local.length()); });
        attempt(() -> use(new HashMap<String, Integer>().get("absent") + 1));
        attempt(() -> use((node.value == 0 ? root : node).value));
        attempt(() -> { throw new NullPointerException(); });
        attempt(() -> Objects.requireNonNull(root, "root is required"));

        Object text = "text", ints = new int[0], own = node;
        attempt(() -> use((Integer) text));
        attempt(() -> use((Node) text));
        attempt(() -> use((List<?>) own));
        attempt(() -> use((HelpfulMessages) own));
        attempt(() -> use((long[]) ints));
        attempt(() -> use((Node[]) (Object) new Object[0]));
    }
}

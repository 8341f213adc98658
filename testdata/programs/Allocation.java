import java.util.*;

/** Much garbage around live data that keeps changing, so that a collector's mistake shows in a sum. */
public class Allocation {
    record Tree(Tree left, Tree right, int label) {
        static Tree of(int depth, int label) {
            return depth == 0 ? null : new Tree(of(depth - 1, 2 * label), of(depth - 1, 2 * label + 1), label);
        }

        long sum() { return label + (left == null ? 0 : left.sum() + right.sum()); }
    }

    static class Link {
        Link next;
        long[] payload;
    }

    static Tree latest;

    public static void main(String[] args) {
        Tree old = Tree.of(12, 1);
        Object key = new Object();
        int hash = key.hashCode();
        Map<Object, String> byIdentity = new IdentityHashMap<>(Map.of(key, "found"));
        Link chain = null;
        for (int i = 0; i < 50_000; i++) {
            Link link = new Link();
            link.next = chain;
            chain = link;
        }
        Object[] slots = new Object[64];
        long total = 0, dirty = 0;
        Link cursor = chain;
        synchronized (key) {
            for (int round = 0; round < 2000; round++, cursor = cursor.next) {
                byte[] garbage = new byte[30_000 + round];
                dirty += garbage[round] + garbage[garbage.length - 1];
                garbage[round] = garbage[garbage.length - 1] = 1;
                cursor.payload = new long[] {round, total};
                latest = Tree.of(5, round);
                slots[round * 7 % slots.length] = latest;
                if (slots[round % slots.length] instanceof Tree t) total += t.sum();
                if (round == 1000) System.gc();
            }
        }
        long links = 0, payloads = 0;
        for (Link link = chain; link != null; link = link.next, links++) {
            if (link.payload != null) payloads += link.payload[0] ^ link.payload[1];
        }
        System.out.println("old " + old.sum() + ", latest " + latest.sum() + ", total " + total + ", dirty " + dirty);
        System.out.println("links " + links + ", payloads " + payloads);
        System.out.println("same hash " + (hash == key.hashCode()) + ", " + byIdentity.get(key));
    }
}

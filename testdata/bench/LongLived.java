/** About 40 MB of live data, of which a little is replaced at a time: a store of persistent trees. */
public class LongLived {
    record Node(int key, long value, Node left, Node right) {}

    static Node build(int low, int high) {
        if (low >= high) return null;
        int middle = (low + high) >>> 1;
        return new Node(middle, middle, build(low, middle), build(middle + 1, high));
    }

    static Node add(Node n, int key, long amount) {
        if (key < n.key) return new Node(n.key, n.value, add(n.left, key, amount), n.right);
        if (key > n.key) return new Node(n.key, n.value, n.left, add(n.right, key, amount));
        return new Node(key, n.value + amount, n.left, n.right);
    }

    static long sum(Node n) {
        return n == null ? 0 : n.value * n.key + sum(n.left) + sum(n.right);
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (1_000_000 * scale);
        Node[] shards = new Node[1024];
        for (int i = 0; i < shards.length; i++) shards[i] = build(0, 1024);
        long[][] journal = new long[1 << 16][];
        long seed = 1, checksum = 0;
        for (int round = 0; round < rounds; round++) {
            seed = seed * 6364136223846793005L + 1442695040888963407L;
            // One update in eight goes anywhere; the others go to a few busy shards.
            int shard = (int) (seed >>> (round % 8 == 0 ? 54 : 60)), slot = round % journal.length;
            shards[shard] = add(shards[shard], (int) (seed >>> 40) & 1023, round);
            if (journal[slot] != null) checksum += journal[slot][0];
            journal[slot] = new long[4 + round % 8];
            journal[slot][0] = seed;
        }
        for (Node shard : shards) checksum = checksum * 31 + sum(shard);
        System.out.println(checksum);
    }
}

/** Object code: builds and walks binary trees. The argument is the number of threads. */
public class Trees {
    record Node(Node left, Node right) {
        static Node build(int depth) {
            return depth == 0 ? new Node(null, null) : new Node(build(depth - 1), build(depth - 1));
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(Team.run(args.length > 0 ? Integer.parseInt(args[0]) : 1, id -> {
            long nodes = 0;
            for (int i = 0; i < 200; i++) {
                nodes += Node.build(10).size();
            }
            return nodes;
        }));
    }
}

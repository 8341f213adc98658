import java.util.Random;

/** Virtual and interface calls with one, two and many receivers: a tree interpreter and a visitor. */
public class Dispatch {
    interface Visitor {
        int leaf(Node node);
        int branch(Binary node);
    }

    abstract static class Node {
        abstract int eval(int[] variables);
        int accept(Visitor v) { return v.leaf(this); }
    }

    static final class Constant extends Node {
        final int value;

        Constant(int value) { this.value = value; }
        int eval(int[] variables) { return value; }
    }

    static final class Variable extends Node {
        final int index;

        Variable(int index) { this.index = index; }
        int eval(int[] variables) { return variables[index]; }
    }

    abstract static class Binary extends Node {
        private Node left, right;

        Node left() { return left; }
        Node right() { return right; }
        @Override int accept(Visitor v) { return v.branch(this); }
    }

    static final class Add extends Binary {
        int eval(int[] v) { return left().eval(v) + right().eval(v); }
    }

    static final class Multiply extends Binary {
        int eval(int[] v) { return left().eval(v) * (right().eval(v) | 1); }
    }

    static final class Xor extends Binary {
        int eval(int[] v) { return left().eval(v) ^ right().eval(v); }
    }

    static final class Size implements Visitor {
        public int leaf(Node node) { return node instanceof Constant c ? c.value & 1 : 1; }
        public int branch(Binary node) { return node.left().accept(this) + node.right().accept(this); }
    }

    static final class Height implements Visitor {
        public int leaf(Node node) { return 0; }
        public int branch(Binary node) { return 1 + Math.max(node.left().accept(this), node.right().accept(this)); }
    }

    static Node grow(Random random, int depth) {
        if (depth <= 0) return random.nextBoolean() ? new Constant(random.nextInt()) : new Variable(random.nextInt(4));
        Binary node = switch (random.nextInt(3)) {
            case 0 -> new Add();
            case 1 -> new Multiply();
            default -> new Xor();
        };
        node.left = grow(random, depth - 1);
        node.right = grow(random, depth - 1 - random.nextInt(2));
        return node;
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (7_000 * scale);
        Node tree = grow(new Random(7), 11);
        Visitor[] visitors = {new Size(), new Height()};
        int[] variables = {1, 2, 3, 4};
        long checksum = 0;
        for (int round = 0; round < rounds; round++) {
            variables[round % 4] = tree.eval(variables) + round;
            checksum = checksum * 31 + variables[0] + tree.accept(visitors[round % 2]);
        }
        System.out.println(checksum);
    }
}

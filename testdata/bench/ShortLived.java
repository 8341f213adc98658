/** Objects that die at once: immutable vectors, small trees and small arrays. */
public class ShortLived {
    record Vector(double x, double y, double z) {
        Vector plus(Vector o) { return new Vector(x + o.x, y + o.y, z + o.z); }
        Vector times(double k) { return new Vector(x * k, y * k, z * k); }
        Vector cross(Vector o) { return new Vector(y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x); }
    }

    record Tree(Tree left, Tree right) {
        static Tree of(int depth) { return depth == 0 ? new Tree(null, null) : new Tree(of(depth - 1), of(depth - 1)); }
        int size() { return left == null ? 1 : 1 + left.size() + right.size(); }
    }

    static int[] nextRow(int[] row) {
        int[] next = new int[row.length + 1];
        for (int i = 0; i < row.length; i++) {
            next[i] += row[i];
            next[i + 1] = row[i];
        }
        return next;
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (15_000 * scale);
        Vector field = new Vector(0.1, 0.2, 1);
        long checksum = 0;
        for (int round = 0; round < rounds; round++) {
            Vector velocity = new Vector(round, 1, 0);
            for (int i = 0; i < 100; i++) velocity = velocity.plus(velocity.cross(field).times(0.01));
            int[] row = {round};
            for (int i = 0; i < 16; i++) row = nextRow(row);
            checksum = checksum * 31 + Tree.of(6 + round % 4).size() + Double.doubleToLongBits(velocity.x()) + row[8];
        }
        System.out.println(checksum);
    }
}

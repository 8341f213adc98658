/** A matrix product whose tiles are dealt out in turn, and made by "dots" or in "registers". */
public final class Product extends Crew {
    private final boolean registers;
    private final double[][] a, b, c;

    private Product(boolean registers, int units, int n) {
        super(units);
        this.registers = registers;
        a = Tiles.matrix(n, 3);
        b = Tiles.matrix(n, 5);
        c = new double[n][n];
    }

    @Override
    void work(int unit) {
        int across = c.length / Tiles.SIDE;
        for (int tile = unit; tile < across * across; tile += units) {
            int i = tile / across * Tiles.SIDE, j = tile % across * Tiles.SIDE;
            if (registers) {
                Tiles.registers(a, b, i, j, c, i, j);
            } else {
                Tiles.dots(a, b, i, j, c, i, j);
            }
        }
    }

    @Override
    long checksum() {
        return checksum(c);
    }

    public static void main(String[] args) {
        new Product(args[0].equals("registers"), Integer.parseInt(args[1]), Integer.parseInt(args[2])).run();
    }
}

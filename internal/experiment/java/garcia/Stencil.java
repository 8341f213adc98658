/**
 * FDTD in one dimension, under four tilings. The electric and the magnetic field
 * take turns in one array, and each half step updates one of them from the other.
 * Each unit has one strip, and each tile is as tall as that allows.
 */
public final class Stencil extends Crew {
    private final String tiling;
    private final int width, height;
    private final double[] field;
    private final double[][] copies;

    private Stencil(String tiling, int units, int points, int steps) {
        super(units);
        this.tiling = tiling;
        width = 4 * (points / units / 2);
        height = steps / 2 * 2;
        if (2 * height >= width) {
            throw new IllegalArgumentException("the tiles are too tall for their strips");
        }
        field = new double[units * width];
        copies = new double[units][];
        for (int unit = 0; unit < units; unit++) {
            copies[unit] = new double[Math.min((unit + 1) * width + 2 * height, field.length) - Math.max(unit * width - 2 * height, 0)];
        }
        for (int x = 0; x < field.length; x++) {
            field[x] = x & 15;
        }
    }

    /** Does one half step from lo up to hi. The two ends of u never change. */
    private static void sweep(double[] u, int lo, int hi, int half) {
        lo = Math.max(lo, 1);
        hi = Math.min(hi, u.length - 1);
        for (int x = lo + (lo + half & 1); x < hi; x += 2) {
            u[x] += 0.5 * (u[x + 1] - u[x - 1]);
        }
    }

    /** A tile that narrows as it rises, and so needs nothing from its neighbours. */
    private void peak(double[] u, int lo, int hi) {
        for (int half = 0; half < height; half++) {
            sweep(u, lo + half, hi - half, half);
        }
    }

    /** The tile between two peaks. */
    private void valley(int middle) {
        for (int half = 0; half < height; half++) {
            sweep(field, middle - half, middle + half, half);
        }
    }

    private void naive(int lo) {
        for (int half = 0; half < 2 * height; half++) {
            sweep(field, lo, lo + width, half);
            barrier();
        }
    }

    /** Each unit works on a copy whose margins, which its neighbours compute too, last for the whole run. */
    private void overlapped(int unit) {
        int lo = unit * width, margin = 2 * height, from = Math.max(lo - margin, 0);
        double[] copy = copies[unit];
        System.arraycopy(field, from, copy, 0, copy.length);
        barrier();
        for (int inset = 0; inset < margin; inset += height) {
            peak(copy, lo - margin + inset - from, lo + width + margin - inset - from);
        }
        System.arraycopy(copy, lo - from, field, lo, width);
    }

    private void split(int lo) {
        for (int band = 0; band < 2; band++) {
            peak(field, lo, lo + width);
            barrier();
            valley(lo);
            if (lo == 0) {
                valley(field.length);
            }
            barrier();
        }
    }

    /** A valley and the peak above it are one tile, made while its data is at hand. */
    private void diamond(int lo) {
        peak(field, lo, lo + width);
        barrier();
        for (int middle = lo; middle <= (lo == 0 ? field.length : lo); middle += field.length) {
            valley(middle);
            peak(field, middle - width / 2, middle + width / 2);
        }
        barrier();
        valley(lo + width / 2);
    }

    @Override
    void work(int unit) {
        switch (tiling) {
            case "naive" -> naive(unit * width);
            case "overlapped" -> overlapped(unit);
            case "split" -> split(unit * width);
            default -> diamond(unit * width);
        }
    }

    @Override
    long checksum() {
        return checksum(field);
    }

    public static void main(String[] args) {
        new Stencil(args[0], Integer.parseInt(args[1]), Integer.parseInt(args[2]), Integer.parseInt(args[3])).run();
    }
}

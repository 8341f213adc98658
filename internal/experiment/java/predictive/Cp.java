/** The Coulomb potential of some atoms on a grid, a plane at a time. */
public final class Cp {
    static final int SIDE = 40, ATOMS = 48;
    static final float SPACING = 0.05f;

    static void plane(float[] atoms, float z, float[] grid) {
        for (int point = 0; point < SIDE * SIDE; point++) {
            float x = point % SIDE * SPACING, y = point / SIDE * SPACING, potential = 0;
            for (int a = 0; a < 4 * ATOMS; a += 4) {
                float dx = x - atoms[a], dy = y - atoms[a + 1], dz = z - atoms[a + 2];
                // A GPU has an instruction for the inverse root, but Math.sqrt is a call. Newton's method needs none.
                float square = dx * dx + dy * dy + dz * dz, inverse = 2 / (1 + square);
                inverse = 2 * inverse / (1 + square * inverse * inverse);
                inverse = 2 * inverse / (1 + square * inverse * inverse);
                potential += atoms[a + 3] * inverse;
            }
            grid[point] = potential;
        }
    }

    public static void main(String[] args) {
        float[] atoms = new float[4 * ATOMS], grid = new float[SIDE * SIDE];
        for (int i = 0; i < atoms.length; i++) {
            atoms[i] = (i * 37 % SIDE + 0.5f) * SPACING;
        }
        for (int z = Integer.parseInt(args[0]); z > 0; z--) {
            plane(atoms, z * SPACING, grid);
        }
    }
}

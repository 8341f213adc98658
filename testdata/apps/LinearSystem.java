import org.apache.commons.math3.linear.*;
import org.apache.commons.math3.random.MersenneTwister;

/** Solves one linear system in three ways with Commons Math, and prints every digit. */
public class LinearSystem {
    public static void main(String[] args) {
        int n = 24;
        MersenneTwister random = new MersenneTwister(1);
        RealMatrix a = new Array2DRowRealMatrix(n, n);
        RealVector b = new ArrayRealVector(n);
        for (int i = 0; i < n; i++) {
            b.setEntry(i, random.nextGaussian());
            for (int j = 0; j < n; j++) a.setEntry(i, j, random.nextDouble());
        }
        DecompositionSolver[] solvers = {new LUDecomposition(a).getSolver(), new QRDecomposition(a).getSolver(), new SingularValueDecomposition(a).getSolver()};
        for (DecompositionSolver solver : solvers) {
            RealVector x = solver.solve(b);
            System.out.println(java.util.Arrays.toString(x.toArray()) + " " + a.operate(x).getDistance(b));
        }
        try {
            new LUDecomposition(new Array2DRowRealMatrix(2, 2)).getSolver().getInverse();
        } catch (SingularMatrixException e) {
            System.out.println(e.getMessage());
        }
    }
}

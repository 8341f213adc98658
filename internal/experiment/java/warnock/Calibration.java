/** The eleven microbenchmarks of Warnock's section 3.3, to which the cost tables are fitted. */
public class Calibration {
    static final class Pair {
        int x, y;

        Pair() {}

        Pair(int x, int y) {
            this.x = x;
            this.y = y;
        }

        int same(int value) {
            return value;
        }
    }

    static void nothing() {}

    static int next(int value) {
        return value + 1;
    }

    static double ints(int n) {
        int a = 1, b = 2, c = 3, d = 4;
        for (int i = 0; i < n; i++) {
            a = a * b + c;
            b = (b ^ a) - d;
            c = (c << 3) | b;
            d = d * 7 + (a >> 2);
            a = a * b + c;
            b = (b ^ a) - d;
            c = (c << 3) | b;
            d = d * 7 + (a >> 2);
            a = a * b + c;
            b = (b ^ a) - d;
            c = (c << 3) | b;
            d = d * 7 + (a >> 2);
        }
        return a + b + c + d;
    }

    static double longs(int n) {
        long a = 1, b = 2, c = 3, d = 4;
        for (int i = 0; i < n; i++) {
            a = a * b + c;
            b = (b ^ a) - d;
            c = (c << 3) | b;
            d = d * 7 + (a >> 2);
            a = a * b + c;
            b = (b ^ a) - d;
            c = (c << 3) | b;
            d = d * 7 + (a >> 2);
        }
        return a + b + c + d;
    }

    static double floats(int n) {
        float a = 1, b = 0.5f, c = 3, d = 4;
        for (int i = 0; i < n; i++) {
            a = a * b + c;
            c = c * b - d;
            d = d * b + 1;
            a = a - c * b;
            a = a * b + c;
            c = c * b - d;
            d = d * b + 1;
            a = a - c * b;
            a = a * b + c;
            c = c * b - d;
            d = d * b + 1;
            a = a - c * b;
            a = a * b + c;
            c = c * b - d;
            d = d * b + 1;
            a = a - c * b;
        }
        return a + c + d;
    }

    static double doubles(int n) {
        double a = 1, b = 0.5, c = 3, d = 4;
        for (int i = 0; i < n; i++) {
            a = a * b + c;
            c = c * b - d;
            d = d * b + 1;
            a = a - c * b;
            a = a * b + c;
            c = c * b - d;
            d = d * b + 1;
            a = a - c * b;
            a = a * b + c;
            c = c * b - d;
            d = d * b + 1;
            a = a - c * b;
        }
        return a + c + d;
    }

    static double calls(int n) {
        Pair pair = new Pair();
        int a = 0;
        for (int i = 0; i < n; i++) {
            nothing();
            a = next(a);
            a = pair.same(a);
            a = next(a);
            nothing();
            a = next(a);
            a = pair.same(a);
            a = next(a);
        }
        return a;
    }

    static double fields(int n) {
        Pair p = new Pair(), q = new Pair();
        for (int i = 0; i < n; i++) {
            p.x = q.y;
            q.y += p.x;
            q.x = p.y + 1;
            p.y = q.x;
            p.x = q.y;
            q.y += p.x;
            q.x = p.y + 1;
            p.y = q.x;
            p.x = q.y;
            q.y += p.x;
            q.x = p.y + 1;
            p.y = q.x;
        }
        return p.x + q.x;
    }

    static double allocations(int n) {
        Object last = null;
        for (int i = 0; i < n; i++) {
            last = new Pair();
            last = new Object();
            last = new Pair(i, n);
            last = new int[4];
        }
        return last == null ? 0 : 1;
    }

    static double notTaken(int n) {
        int count = 0, low = -1;
        for (int i = 0; i < n; i++) {
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
            if (i > low) count++;
        }
        return count;
    }

    static double taken(int n) {
        int count = 0, low = -1;
        for (int i = 0; i < n; i++) {
            if (i < low) count++;
            if (i < low) count++;
            if (i < low) count++;
            if (i < low) count++;
            if (i < low) count++;
            if (i < low) count++;
            if (i < low) count++;
            if (i < low) count++;
        }
        return count;
    }

    static double alternating(int n) {
        int count = 0, side = 0, zero = 0;
        for (int i = 0; i < n; i++) {
            side = 1 - side;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
            if (side == zero) count++;
        }
        return count;
    }

    static double switches(int n) {
        int count = 0;
        for (int i = 0; i < n; i++) {
            switch (i & 3) {
                case 0 -> count += 1;
                case 1 -> count += 2;
                case 2 -> count += 3;
                default -> count += 4;
            }
            switch (i & 3) {
                case 0 -> count += 1;
                case 1 -> count += 2;
                case 2 -> count += 3;
                default -> count += 4;
            }
            switch (i & 3) {
                case 0 -> count += 1;
                case 1 -> count += 2;
                case 2 -> count += 3;
                default -> count += 4;
            }
        }
        return count;
    }

    public static void main(String[] args) {
        Stopwatch.time(args, Calibration::ints, Calibration::longs, Calibration::floats, Calibration::doubles, Calibration::calls, Calibration::fields,
                Calibration::allocations, Calibration::notTaken, Calibration::taken, Calibration::alternating, Calibration::switches);
    }
}

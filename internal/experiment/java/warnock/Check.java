/**
 * The same eleven kinds of loop as in Calibration, written another way: small algorithms with
 * short loops.
 */
public class Check {
    interface Shape {
        int sides(int more);
    }

    static class Square implements Shape {
        public int sides(int more) {
            return more + 4;
        }
    }

    static class Node {
        Node left, right;
        long weight;
        double height;
    }

    record Point(int x) {}

    static double ints(int n) {
        int state = 12345, hash = 0;
        while (n-- > 0) {
            state ^= state << 13;
            state ^= state >>> 17;
            state ^= state << 5;
            hash = (hash ^ state) * 16777619;
            hash += hash >>> 15;
            hash = hash * 5 + 0xe6546b64;
        }
        return hash;
    }

    static double longs(int n) {
        long seed = 1, sum = 0;
        do {
            long z = seed += 0x9e3779b97f4a7c15L;
            z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
            z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
            sum += z ^ (z >>> 31);
        } while (--n > 0);
        return sum;
    }

    static double floats(int n) {
        float x = 1, y = 1, z = 1, step = 0.001f;
        for (int i = n; i > 0; i--) {
            float dx = 10 * (y - x), dy = x * (28 - z) - y, dz = x * y - z * 8 / 3;
            x += step * dx;
            y += step * dy;
            z += step * dz;
        }
        return x + y + z;
    }

    static double doubles(int n) {
        double area = 0, x = 0, width = 1.0 / n;
        for (int i = 0; i != n; i++) {
            area += width * (((0.25 * x - 0.5) * x + 1.5) * x + 4 / (1 + x * x));
            x += width;
        }
        return area;
    }

    static int outer(int a, int b) {
        return inner(b, a);
    }

    static int inner(int a, int b) {
        return a - b;
    }

    static double calls(int n) {
        Shape shape = new Square();
        int total = 0;
        while (n-- > 0) {
            total = outer(shape.sides(total), n);
        }
        return total;
    }

    static double fields(int n) {
        Node root = new Node();
        root.left = new Node();
        root.right = new Node();
        for (; n > 0; n--) {
            Node swapped = root.left;
            root.left = root.right;
            root.right = swapped;
            root.weight = swapped.weight;
            swapped.height = root.left.height;
            root.left.weight++;
        }
        return root.weight;
    }

    static double allocations(int n) {
        Object[] kept = new Object[16];
        while (n-- > 0) {
            kept[n & 15] = new Point(n);
            kept[0] = new Node();
        }
        return kept.length;
    }

    static double notTaken(int n) {
        Object some = "some";
        int passed = 0;
        for (int i = 1; i <= n; i++) {
            if (i > 0 && i <= n && some != null && n != 0 && i != -5 && passed >= 0) {
                passed++;
            }
        }
        return passed;
    }

    static double taken(int n) {
        int kind = 0;
        for (int i = 0; i < n; i++) {
            if (i == -1) {
                kind = 1;
            } else if (i > n) {
                kind = 2;
            } else if (n < 0) {
                kind = 3;
            } else if (kind == 7) {
                kind = 4;
            }
        }
        return kind;
    }

    static double alternating(int n) {
        boolean even = true;
        int last = 0;
        while (n > 0) {
            if (even) {
                last = 1;
            }
            if (!even) {
                last = 2;
            }
            if (last == 1) {
                even = false;
            } else {
                even = true;
            }
            n--;
        }
        return last;
    }

    static double switches(int n) {
        int state = 10;
        while (n-- > 0) {
            switch (state) {
                case 10:
                    state = 200;
                    break;
                case 200:
                    state = 3000;
                    break;
                case 3000:
                    state = 7;
                    break;
                default:
                    state = 10;
            }
        }
        return state;
    }

    public static void main(String[] args) {
        Stopwatch.time(args, Check::ints, Check::longs, Check::floats, Check::doubles, Check::calls, Check::fields,
                Check::allocations, Check::notTaken, Check::taken, Check::alternating, Check::switches);
    }
}

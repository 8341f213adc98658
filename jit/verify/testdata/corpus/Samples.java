import java.io.*;
import java.util.*;
import java.util.function.*;

/** Small classes that between them use every kind of instruction, constant and attribute. */
public class Samples {
    static class Numbers {
        static final long BIG = 1L << 40;
        static final String NAME = "n\u00e9\u4e16\0";
        static final float HALF = 0.5f;
        volatile double total;

        static long mix(int i, long l, float f, double d) {
            for (int k = 0; k < i; k += 300) {
                l = (l << k ^ l >>> 3 | -l & BIG) % 7 + (long) f - (long) d;
                f = f * 2 / (float) d - l + k;
                d = d < f ? -d % i : d * l;
                i = (byte) i + (char) l - (short) f * (int) d >> 1;
            }
            return l > 0 && f >= HALF ? l : i;
        }

        double add(double d) {
            return total += d;
        }
    }

    static class Tables {
        static Object fill(byte[] b, boolean[] z, char[] c, short[] s, long[] l, float[] f, double[][] d) {
            int[] counts = new int[b.length];
            counts[b[0]++] = c[1] = (char) s[2]--;
            z[0] = !z[1];
            f[0] = l[0]++ + (float) (d[0][1] *= 2);
            Object[] either = z[0] ? new String[1][2] : new Integer[3][];
            either[0] = either[1];
            return z[1] ? counts.clone() : either;
        }

        static int choose(int n, String s) {
            switch (n) {
                case 1: n++;
                case 2: return n;
                case 3: break;
            }
            switch (s) {
                case "a": return 1000;
                case "zz": return 100000;
                default: return s == null ? -1 : 0;
            }
        }
    }

    static class Guarded extends FilterInputStream implements Cloneable {
        Guarded(boolean empty) {
            super(empty ? null : new ByteArrayInputStream(empty ? new byte[0] : new byte[4]));
        }

        Guarded() {
            this(true);
        }

        int drain(Guarded other) throws IOException {
            int n = 0;
            try (InputStream copy = (InputStream) other.clone()) {
                synchronized (this) {
                    while (other.in.read() >= 0) n += copy.available();
                }
            } catch (CloneNotSupportedException | IllegalStateException e) {
                throw new IOException(e);
            } finally {
                super.close();
            }
            return n;
        }
    }

    class Inner<T extends Number> {
        @Deprecated
        Number first(List<T> list, boolean linked) {
            AbstractList<T> copy = linked ? new LinkedList<>(list) : new ArrayList<>(list);
            for (Object o : copy) {
                if (o instanceof Long) return (Long) o;
            }
            return new Object() {
                Number hash() { return Samples.this.hashCode() + copy.size(); }
            }.hash();
        }
    }

    sealed interface Shape permits Square {
        int SIDES = 4;

        double area();

        default Supplier<String> label(long id) {
            Function<Double, Class<?>> kind = d -> d > 1 ? Square.class : int[].class;
            return () -> id + ": " + kind.apply(area());
        }

        static Supplier<Object> maker() {
            return Object::new;
        }
    }

    record Square(double side, List<String> tags) implements Shape {
        public double area() {
            return Shape.super.label(1).get().length() * side;
        }
    }

    enum Suit { CLUBS, HEARTS }
}

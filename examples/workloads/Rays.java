import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A small ray caster whose threads take rows from a counter. Its vectors are objects. */
public class Rays {
    record Vector(double x, double y, double z) {
        Vector minus(Vector o) {
            return new Vector(x - o.x, y - o.y, z - o.z);
        }

        double dot(Vector o) {
            return x * o.x + y * o.y + z * o.z;
        }
    }

    record Sphere(Vector centre, double radius) {
        double distance(Vector from, Vector direction) {
            Vector offset = centre.minus(from);
            double along = offset.dot(direction), inside = radius * radius - offset.dot(offset) + along * along;
            return inside < 0 ? 100 : along - Math.sqrt(inside);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        List<Sphere> scene = List.of(
                new Sphere(new Vector(0, 0, 5), 1), new Sphere(new Vector(2, 1, 7), 1.5), new Sphere(new Vector(-2, -1, 6), 0.5));
        Vector eye = new Vector(0, 0, 0);
        AtomicInteger rows = new AtomicInteger();
        System.out.println(Team.run(Runtime.getRuntime().availableProcessors(), id -> {
            long depth = 0;
            for (int y; (y = rows.getAndIncrement()) < 400; ) {
                for (int x = 0; x < 400; x++) {
                    double dx = x / 400.0 - 0.5, dy = y / 400.0 - 0.5, length = Math.sqrt(dx * dx + dy * dy + 1), nearest = 100;
                    Vector direction = new Vector(dx / length, dy / length, 1 / length);
                    for (Sphere sphere : scene) {
                        nearest = Math.min(nearest, sphere.distance(eye, direction));
                    }
                    depth += (long) (nearest * 10);
                }
            }
            return depth;
        }));
    }
}

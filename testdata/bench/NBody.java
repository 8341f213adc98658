/** Double arithmetic on object fields: bodies under gravity. */
public class NBody {
    static final class Body {
        double x, y, z, vx, vy, vz, mass;
    }

    static void advance(Body[] bodies, double dt) {
        for (int i = 0; i < bodies.length; i++) {
            Body a = bodies[i];
            for (int j = i + 1; j < bodies.length; j++) {
                Body b = bodies[j];
                double dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
                double square = dx * dx + dy * dy + dz * dz + 0.01;
                double pull = dt / (square * Math.sqrt(square));
                a.vx -= dx * b.mass * pull;
                a.vy -= dy * b.mass * pull;
                a.vz -= dz * b.mass * pull;
                b.vx += dx * a.mass * pull;
                b.vy += dy * a.mass * pull;
                b.vz += dz * a.mass * pull;
            }
        }
        for (Body b : bodies) {
            b.x += dt * b.vx;
            b.y += dt * b.vy;
            b.z += dt * b.vz;
        }
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (750_000 * scale);
        Body[] bodies = new Body[10];
        for (int i = 0; i < bodies.length; i++) {
            Body b = bodies[i] = new Body();
            b.mass = i == 0 ? 40 : 0.01 * i;
            b.x = 2 * i;
            b.z = 0.1 * (i % 3);
            b.vy = i == 0 ? 0 : Math.sqrt(20.0 / i);
        }
        for (int step = 0; step < rounds; step++) advance(bodies, 0.001);
        long checksum = 0;
        for (Body b : bodies) checksum = checksum * 31 + Double.doubleToLongBits(b.x + b.y + b.z);
        System.out.println(checksum);
    }
}

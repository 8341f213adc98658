import java.util.*;

/** Nine threads smooth polygons by cutting their corners, which makes a new list of new points each time. */
public class Polygons {
    record Point(double x, double y) {
        Point toward(Point other) {
            return new Point(0.75 * x + 0.25 * other.x, 0.75 * y + 0.25 * other.y);
        }
    }

    static List<Point> cut(List<Point> corners) {
        List<Point> next = new ArrayList<>();
        Point last = corners.get(corners.size() - 1);
        for (Point corner : corners) {
            next.add(last.toward(corner));
            next.add(corner.toward(last));
            last = corner;
        }
        return next;
    }

    public static void main(String[] args) throws Exception {
        int polygons = Work.scaled(args, 40);
        System.out.println(Crew.run(9, index -> {
            long checksum = 0;
            for (int i = 0; i < polygons; i++) {
                List<Point> corners = List.of(new Point(0, 0), new Point(900, i), new Point(index, 700));
                for (int round = 0; round < 10; round++) corners = cut(corners);
                checksum += Math.round(corners.get(100).x());
            }
            return checksum;
        }));
    }
}

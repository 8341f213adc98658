import org.mozilla.javascript.Context;
import org.mozilla.javascript.Scriptable;

/** Rhino runs a script, once in its own interpreter and once compiled to classes. */
public class Rhino {
    static final String SCRIPT = """
        function Point(x, y) { this.x = x; this.y = y; }
        Point.prototype.distance = function (o) { return Math.abs(this.x - o.x) + Math.abs(this.y - o.y); };
        function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
        var checksum = 0, origin = new Point(50, 50);
        for (var round = 0; round < rounds; round++) {
            var points = [], counts = {};
            for (var i = 0; i < 100; i++) points.push(new Point((i * 37 + round) % 101, i * i % 103));
            points.sort(function (a, b) { return a.distance(origin) - b.distance(origin) || a.x - b.x; });
            var text = points.map(function (p) { return 'p' + p.x % 10; }).join(' ');
            text.replace(/p(\\d)/g, 'q$1').split(' ').forEach(function (w) { counts[w] = (counts[w] || 0) + 1; });
            checksum = (checksum * 31 + JSON.parse(JSON.stringify(counts)).q3 + points[9].y + fib(12)) % 1000000007;
        }
        checksum;
        """;

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (46 * scale);
        for (int level : new int[] {-1, 9}) {
            try (Context context = Context.enter()) {
                context.setOptimizationLevel(level);
                Scriptable scope = context.initStandardObjects();
                scope.put("rounds", scope, rounds);
                System.out.println(Context.toString(context.evaluateString(scope, SCRIPT, "bench.js", 1, null)));
            }
        }
    }
}

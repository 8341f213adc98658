import java.util.*;

/** Dense, sparse, string and enum switches, labelled jumps, and enums with bodies. */
public class Switches {
    enum Operator {
        PLUS("+") { int apply(int a, int b) { return a + b; } },
        TIMES("*") { int apply(int a, int b) { return a * b; } },
        MAX("max") { int apply(int a, int b) { return Math.max(a, b); } };

        final String symbol;

        Operator(String symbol) { this.symbol = symbol; }
        abstract int apply(int a, int b);
    }

    static String dense(int n) {
        String s = "";
        switch (n) {
            case -2: s += "a";
            case -1: s += "b"; break;
            default: s += "?";
            case 1: s += "c";
            case 3: s += "d";
        }
        return s;
    }

    static int sparse(int n) {
        return switch (n) {
            case Integer.MIN_VALUE -> 1;
            case -1000, 1000 -> 2;
            case 0 -> 3;
            case Integer.MAX_VALUE -> 4;
            default -> 0;
        };
    }

    static int atTheTop(int n) {
        return switch (n) {
            case Integer.MAX_VALUE - 2 -> 1;
            case Integer.MAX_VALUE - 1 -> 2;
            case Integer.MAX_VALUE -> 3;
            default -> 0;
        };
    }

    static int word(String s) {
        return switch (s) {
            case "Aa" -> 1; // has the same hash code as "BB"
            case "BB" -> 2;
            case "" -> 3;
            default -> {
                try {
                    yield Integer.parseInt(s);
                } catch (NumberFormatException e) {
                    yield -1;
                }
            }
        };
    }

    public static void main(String[] args) {
        for (int n : new int[] {Integer.MIN_VALUE, -1000, -3, -2, -1, 0, 1, 2, 3, 4, Integer.MAX_VALUE - 1, Integer.MAX_VALUE}) {
            System.out.println(n + " " + dense(n) + " " + sparse(n) + " " + atTheTop(n));
        }
        for (String s : List.of("Aa", "BB", "C#", "", "77")) System.out.println(s + " " + word(s));
        Map<Operator, Integer> results = new EnumMap<>(Operator.class);
        for (Operator op : Operator.values()) {
            int unit = switch (op) {
                case PLUS -> 0;
                case TIMES -> 1;
                case MAX -> Integer.MIN_VALUE;
            };
            results.put(op, op.apply(op.apply(unit, 6), 7));
            System.out.println(op.ordinal() + " " + op.symbol + " " + op.getClass().getName() + " " + op.getDeclaringClass());
        }
        System.out.println(results + " " + EnumSet.complementOf(EnumSet.of(Operator.valueOf("TIMES"))));
        try {
            Operator.valueOf("MINUS");
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
        search:
        for (int a = 1; ; a++) {
            for (int b = 1; b < 100; b++) {
                if (b > a) continue search;
                if (a * a + b * b == 625) {
                    System.out.println(a + " " + b);
                    break search;
                }
            }
        }
    }
}

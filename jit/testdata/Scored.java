public class Scored {
    static int straight(int a, int b) {
        return a * b + 1;
    }

    static int oneLoop(int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) sum += straight(i, i);
        return sum;
    }

    static long nested(int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) sum += j;
            sum <<= 1;
        }
        return sum;
    }

    static double maths(double x) {
        return Math.sin(x) + StrictMath.cos(x);
    }

    Object next;
    int value;

    int sum(Scored other) {
        int s = value + other.value + value;
        hashCode();
        return s + value;
    }
}

/** One thread, in one long arithmetic loop that calls nothing. */
public class Series {
    public static void main(String[] args) {
        double sum = 0, sign = 1;
        for (int i = 0; i < 3_000_000; i++) {
            sum += sign / (2.0 * i + 1);
            sign = -sign;
        }
        System.out.println(4 * sum);
    }
}

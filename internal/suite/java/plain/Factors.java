/** Ten threads factor equal ranges of numbers by trial division, which takes longer for the later ranges. */
public class Factors {
    public static void main(String[] args) throws Exception {
        int range = Work.scaled(args, 3000);
        System.out.println(Crew.run(10, index -> {
            long sum = 0;
            for (int first = 1000 + 150_000 * index * index, number = first; number < first + range; number++) {
                int rest = number;
                for (int divisor = 2; divisor * divisor <= rest; divisor++) {
                    for (; rest % divisor == 0; rest /= divisor) sum += divisor;
                }
                sum += rest;
            }
            return sum;
        }));
    }
}

/** Ten threads that count primes, the last with far more to do than the first. */
public class Uneven {
    static boolean prime(int n) {
        for (int d = 3; d * d <= n; d += 2) {
            if (n % d == 0) {
                return false;
            }
        }
        return true;
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println(Team.run(10, id -> {
            long primes = 0;
            for (int n = 3; n < 3_000 * (id + 1) * (id + 1); n += 2) {
                primes += prime(n) ? 1 : 0;
            }
            return primes;
        }));
    }
}

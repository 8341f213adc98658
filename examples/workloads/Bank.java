import java.util.HashMap;
import java.util.Map;

/** Six threads that do nearly all their work under one lock. */
public class Bank {
    private final Map<Integer, Long> balances = new HashMap<>();

    synchronized void transfer(int from, int to, long amount) {
        balances.merge(from, -amount, Long::sum);
        balances.merge(to, amount, Long::sum);
    }

    public static void main(String[] args) throws InterruptedException {
        Bank bank = new Bank();
        Team.run(6, id -> {
            for (int i = 0; i < 20_000; i++) {
                bank.transfer((i * 7 + id) % 100, (i * 13) % 100, i % 50);
            }
            return 0;
        });
        System.out.println(bank.balances.get(0));
    }
}

/** Starts six new threads for each of many short rounds of arithmetic. */
public class Rounds {
    public static void main(String[] args) throws InterruptedException {
        double[] sums = new double[6];
        Thread[] threads = new Thread[sums.length];
        for (int round = 0; round < 60; round++) {
            for (int i = 0; i < threads.length; i++) {
                int slot = i;
                threads[i] = new Thread(() -> {
                    double sum = 0;
                    for (int n = 1; n < 10_000; n++) sum += 1.0 / n;
                    sums[slot] += sum;
                });
                threads[i].start();
            }
            for (Thread thread : threads) thread.join();
        }
        System.out.println(sums[0]);
    }
}

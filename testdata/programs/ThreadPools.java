import java.util.*;
import java.util.concurrent.*;

/** Executors, futures, scheduled tasks and CompletableFuture. */
public class ThreadPools {
    static int collatz(long n) {
        int steps = 0;
        for (; n != 1; steps++) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
        return steps;
    }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        List<Callable<Integer>> tasks = new ArrayList<>();
        for (int i = 20; i < 40; i++) {
            int n = i;
            tasks.add(() -> collatz(n));
        }
        for (Future<Integer> f : pool.invokeAll(tasks)) System.out.print(f.get() + " ");
        System.out.println();
        try {
            pool.submit(() -> { throw new java.io.IOException("no disk"); }).get();
        } catch (ExecutionException e) {
            System.out.println(e.getMessage());
        }
        Future<Object> stuck = pool.submit(() -> new SynchronousQueue<>().take());
        try {
            stuck.get(5, TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            System.out.println("timed out, cancelled " + stuck.cancel(true));
        }

        CompletableFuture<Integer> a = CompletableFuture.supplyAsync(() -> collatz(27), pool);
        CompletableFuture<Integer> b = CompletableFuture.supplyAsync(() -> collatz(97));
        System.out.println(a.thenCombine(b, Integer::sum).thenCompose(n -> CompletableFuture.supplyAsync(() -> "sum " + n, pool)).get());
        System.out.println(a.thenApplyAsync(n -> n / 0).handle((n, e) -> e.getCause().toString()).join());
        System.out.println(new CompletableFuture<String>().completeOnTimeout("fallback", 5, TimeUnit.MILLISECONDS).join());
        pool.shutdown();
        System.out.println("terminated " + pool.awaitTermination(1, TimeUnit.HOURS));
        try {
            pool.execute(() -> {});
        } catch (RejectedExecutionException e) {
            System.out.println("rejected");
        }

        ScheduledExecutorService scheduler = Executors.newScheduledThreadPool(2);
        CountDownLatch ticks = new CountDownLatch(3);
        ScheduledFuture<?> ticker = scheduler.scheduleAtFixedRate(ticks::countDown, 0, 2, TimeUnit.MILLISECONDS);
        scheduler.schedule(() -> System.out.println("tomorrow"), 1, TimeUnit.DAYS);
        ticks.await();
        ticker.cancel(false);
        System.out.println(scheduler.schedule(() -> "later", 3, TimeUnit.MILLISECONDS).get());
        scheduler.shutdownNow();

        Timer timer = new Timer();
        timer.schedule(new TimerTask() {
            @Override public void run() {
                System.out.println("timer fired");
                timer.cancel();
            }
        }, 2);
    }
}

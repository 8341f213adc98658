import java.util.concurrent.Semaphore;

/** System.exit from a worker runs the hooks, skips finally blocks and stops every other thread. */
public class Exit {
    public static void main(String[] args) {
        Runtime runtime = Runtime.getRuntime();
        Thread removed = new Thread(() -> System.out.println("removed hook"));
        runtime.addShutdownHook(removed);
        runtime.addShutdownHook(new Thread(() -> {
            try {
                runtime.addShutdownHook(new Thread());
            } catch (IllegalStateException e) {
                System.out.println("hook: " + e.getMessage());
            }
        }));
        System.out.println("removed: " + runtime.removeShutdownHook(removed));
        new Thread(() -> {
            try {
                System.out.println("exiting");
                System.exit(42);
            } finally {
                System.out.println("not reached");
            }
        }).start();
        new Semaphore(0).acquireUninterruptibly();
    }
}

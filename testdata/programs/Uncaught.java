/** An exception that leaves main gives exit code 1, but only once the other threads have ended. */
public class Uncaught {
    public static void main(String[] args) throws InterruptedException {
        Thread handled = new Thread(() -> { throw new UnsupportedOperationException("in a worker"); }, "worker");
        handled.setUncaughtExceptionHandler((t, e) -> System.out.println(t.getName() + " died of " + e));
        handled.start();
        handled.join();

        Thread main = Thread.currentThread();
        new Thread(() -> {
            try {
                main.join();
                System.out.println("main has ended: " + main.getState());
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }).start();
        try {
            throw new IllegalStateException("nobody catches this");
        } finally {
            System.out.println("finally runs first");
        }
    }
}

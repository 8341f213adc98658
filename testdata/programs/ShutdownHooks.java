import java.util.concurrent.Semaphore;

/** Hooks run side by side when the last thread that is no daemon ends, and may halt the VM. */
public class ShutdownHooks {
    public static void main(String[] args) {
        Thread daemon = new Thread(() -> new Semaphore(0).acquireUninterruptibly());
        daemon.setDaemon(true);
        daemon.start();
        Semaphore turn = new Semaphore(0);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            turn.acquireUninterruptibly();
            System.out.println("second hook; the daemon is alive: " + daemon.isAlive());
            Runtime.getRuntime().halt(3);
        }));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            System.out.println("first hook");
            turn.release();
        }));
        System.out.println("main returns");
    }
}

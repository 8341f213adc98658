package demo;

import java.util.Arrays;

/** Does what its first argument says, for the tests of the command line. */
public class Tool {
    @interface RunOnSPE {}

    @RunOnSPE
    static void nothing() {}

    static void work() {
        for (int i = 0; i < 100; i++) {
            nothing();
        }
    }

    static int sum(int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) {
            sum += i;
        }
        return sum;
    }

    static void spin() {
        while (true) {
            sum(1000);
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "echo" -> System.out.println(
                    Arrays.toString(args) + " " + System.getProperty("key") + " " + Tool.class.desiredAssertionStatus());
            case "read" -> System.out.print(new String(System.in.readAllBytes()));
            case "cores" -> System.out.println(Runtime.getRuntime().availableProcessors());
            case "open" -> System.out.println(Object.class.getModule().isOpen("java.lang", Tool.class.getModule())
                    + " " + Object.class.getModule().isExported("jdk.internal.misc", Tool.class.getModule()));
            case "exit" -> System.exit(Integer.parseInt(args[1]));
            case "hang" -> Thread.currentThread().join();
            case "spin" -> spin();
            case "work" -> {
                sum(100_000);
                work();
            }
            case "daemon" -> {
                Thread daemon = new Thread(Tool::spin);
                daemon.setDaemon(true);
                daemon.start();
            }
            case "hook" -> {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
                System.out.println("ready");
                spin();
            }
            default -> throw new IllegalStateException(args[0]);
        }
    }
}

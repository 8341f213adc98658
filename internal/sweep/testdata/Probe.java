import java.nio.file.Files;
import java.nio.file.Path;

/** Does what its first argument says. */
public class Probe {
    static double work(int n) {
        double sum = 0;
        for (int i = 0; i < n; i++) {
            sum += i * 0.5;
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "work" -> System.out.println(work(1000 + new Object().hashCode() % 1000));
            case "throw" -> throw new IllegalStateException("=1+1");
            case "exit" -> System.exit(3);
            case "spin" -> {
                System.out.println("spinning");
                while (true) {
                    work(1000);
                }
            }
            case "append" -> {
                Path file = Path.of(args[1]);
                String text = Files.readString(file) + new String(System.in.readAllBytes()) + System.getenv("WORD") + System.getenv("OTHER");
                Files.writeString(file, text);
                System.out.print(text);
            }
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}

/** Measures start-up alone. */
public class OneLine {
    public static void main(String[] args) {
        System.out.println("Hello, world");
    }
}

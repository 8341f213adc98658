import java.util.function.IntFunction;

/** Measures start-up with the machinery of lambdas and string concatenation. */
public class Lambda {
    public static void main(String[] args) {
        IntFunction<String> greeting = n -> "Hello, " + n + " arguments";
        System.out.println(greeting.apply(args.length));
    }
}

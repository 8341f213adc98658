import java.util.Arrays;
import java.util.stream.*;

/** A parallel stream groups the words of many texts by their first two letters. */
public class Initials {
    public static void main(String[] args) {
        System.out.println(IntStream.range(0, Work.scaled(args, 1000)).parallel().boxed()
                .flatMap(text -> Arrays.stream(Work.text(text, 150).split(" ")))
                .collect(Collectors.groupingBy(word -> word.substring(0, 2), Collectors.summingInt(String::length))).hashCode());
    }
}

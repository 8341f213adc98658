import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Bulk copies: insertions in the middle of a long-lived list, and copy-on-write of an array. */
public class Shifting {
    public static void main(String[] args) {
        int rounds = (int) (1_500_000 * (args.length > 0 ? Double.parseDouble(args[0]) : 1));
        Random random = new Random(1);
        List<Integer> list = new ArrayList<>();
        int[] counts = new int[500];
        long checksum = 0;
        for (int i = 0; i < rounds; i++) {
            list.add(random.nextInt(list.size() + 1), i);
            if (list.size() > 2000) checksum += list.remove(random.nextInt(list.size()));
            counts = counts.clone();
            counts[i % counts.length]++;
        }
        System.out.println(checksum + counts[3]);
    }
}

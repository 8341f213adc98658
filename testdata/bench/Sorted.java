import java.util.*;

/** Ordered collections: a tree map, a priority queue, and sorting with a comparator. */
public class Sorted {
    record Event(long time, int source) implements Comparable<Event> {
        @Override public int compareTo(Event other) { return Long.compare(time, other.time); }
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (150 * scale);
        Random random = new Random(11);
        PriorityQueue<Event> pending = new PriorityQueue<>();
        for (int i = 0; i < 2000; i++) pending.add(new Event(random.nextInt(1000), i));
        TreeMap<Integer, Event> book = new TreeMap<>();
        Comparator<Event> bySource = Comparator.comparingInt(Event::source).thenComparing(Comparator.reverseOrder());
        long checksum = 0;
        for (int round = 0; round < rounds; round++) {
            List<Event> handled = new ArrayList<>();
            for (int i = 0; i < 1000; i++) {
                Event e = pending.remove();
                handled.add(e);
                pending.add(new Event(e.time + 1 + random.nextInt(1000), e.source));
                book.put(random.nextInt(100_000), e);
                Integer match = book.ceilingKey(random.nextInt(100_000));
                if (match != null && book.size() > 10_000) checksum += book.remove(match).time;
            }
            handled.sort(bySource);
            for (Event e : book.subMap(40_000, 45_000).values()) checksum += e.source;
            checksum = checksum * 31 + handled.get(500).time;
        }
        System.out.println(checksum);
    }
}

import java.util.*;

/** The collections framework. */
public class Containers {
    /** Collides on purpose, which turns a hash map's buckets into trees. */
    record Key(int id) implements Comparable<Key> {
        @Override public int hashCode() { return id % 3; }
        @Override public int compareTo(Key other) { return Integer.compare(id, other.id); }
    }

    public static void main(String[] args) {
        String[] words = "it was the best of times it was the worst of times it was the age of wisdom".split(" ");
        Map<String, Integer> counts = new HashMap<>();
        for (String w : words) counts.merge(w, 1, Integer::sum);
        TreeMap<String, Integer> sorted = new TreeMap<>(counts);
        System.out.println(counts + "\n" + sorted.headMap("the") + " " + sorted.ceilingEntry("u") + " " + sorted.descendingKeySet());

        Map<String, Integer> recent = new LinkedHashMap<>(8, 0.75f, true) {
            @Override protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) { return size() > 4; }
        };
        for (String w : words) recent.computeIfAbsent(w, String::length);
        System.out.println(recent);

        Map<Key, Integer> colliding = new HashMap<>();
        for (int i = 0; i < 300; i++) colliding.put(new Key(i), i * i);
        colliding.keySet().removeIf(k -> k.id() % 7 != 0);
        System.out.println(colliding.size() + " " + colliding.get(new Key(49)) + " " + colliding.get(new Key(50)));

        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < 1000; i++) numbers.add(i * i % 997);
        Collections.shuffle(numbers, new Random(1));
        PriorityQueue<Integer> heap = new PriorityQueue<>(Comparator.reverseOrder());
        heap.addAll(numbers);
        System.out.println(numbers.subList(0, 8) + " " + heap.poll() + " " + heap.poll() + " " + heap.poll());
        Collections.sort(numbers);
        System.out.println(numbers.hashCode() + " " + Collections.binarySearch(numbers, 500) + " " + new TreeSet<>(numbers).subSet(10, 40));

        Deque<String> deque = new ArrayDeque<>();
        LinkedList<String> linked = new LinkedList<>(Arrays.asList(words).subList(0, 6));
        for (ListIterator<String> it = linked.listIterator(); it.hasNext(); ) {
            String w = it.next();
            if (w.length() == 3) it.remove(); else it.add("+");
            if (w.length() % 2 == 0) deque.addFirst(w); else deque.addLast(w);
        }
        System.out.println(linked + " " + deque);

        BitSet primes = new BitSet();
        primes.set(2, 200);
        for (int p = 2; p >= 0; p = primes.nextSetBit(p + 1)) {
            for (int m = p * p; m < 200; m += p) primes.clear(m);
        }
        System.out.println(primes.cardinality() + " " + primes.get(0, 30) + " " + new Vector<>(List.of(1, 2)) + new Hashtable<>(Map.of(1, 2)));
        for (Runnable mistake : List.<Runnable>of(() -> numbers.forEach(numbers::remove), () -> List.of(1).add(2),
                () -> new ArrayDeque<>().pop(), () -> numbers.get(5000), () -> Set.of(1, 1))) {
            try {
                mistake.run();
            } catch (RuntimeException e) {
                System.out.println(e);
            }
        }
    }
}

import java.util.*;

/** Hash maps and sets with boxed, string and record keys. */
public class HashMaps {
    record Cell(int x, int y) {}

    static Set<Cell> nextGeneration(Set<Cell> alive) {
        Map<Cell, Integer> neighbours = new HashMap<>();
        for (Cell c : alive) {
            for (int d = 0; d < 9; d++) {
                if (d != 4) neighbours.merge(new Cell(c.x + d / 3 - 1, c.y + d % 3 - 1), 1, Integer::sum);
            }
        }
        Set<Cell> next = new HashSet<>();
        for (Map.Entry<Cell, Integer> e : neighbours.entrySet()) {
            if (e.getValue() == 3 || e.getValue() == 2 && alive.contains(e.getKey())) next.add(e.getKey());
        }
        return next;
    }

    public static void main(String[] args) {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (280 * scale);
        String[] names = new String[5000];
        for (int i = 0; i < names.length; i++) names[i] = "name" + i * 7919;
        Map<Integer, Long> numbers = new HashMap<>();
        Map<String, Integer> recent = new LinkedHashMap<>(16, 0.75f, true) {
            @Override protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) { return size() > 2000; }
        };
        Set<Cell> alive = Set.of();
        long checksum = 0;
        int seed = 1;
        for (int round = 0; round < rounds; round++) {
            if (round % 200 == 0) alive = new HashSet<>(List.of(new Cell(1, 0), new Cell(2, 0), new Cell(0, 1), new Cell(1, 1), new Cell(1, 2)));
            alive = nextGeneration(alive);
            for (int i = 0; i < 2000; i++) {
                seed = seed * 1664525 + 1013904223;
                Long old = i % 4 == 0 ? numbers.remove(seed >>> 15) : numbers.put(seed >>> 15, checksum);
                Integer hit = recent.putIfAbsent(names[(seed >>> 8) % names.length], i);
                checksum += (old == null ? 1 : old >> 20) + (hit == null ? 0 : hit);
            }
            checksum = checksum * 31 + alive.size() + numbers.size();
        }
        System.out.println(checksum);
    }
}

import java.util.concurrent.*;
import java.util.stream.Stream;

/** Items pass through nine threads by unbounded queues. The third and the eighth have five times the work of the others. */
public class Refinery {
    static final int STAGES = 9;

    public static void main(String[] args) throws Exception {
        int items = Work.scaled(args, 250);
        var queues = Stream.generate(LinkedBlockingQueue<Long>::new).limit(STAGES + 1).toList();
        for (long item = 0; item < items; item++) queues.get(0).add(item);
        Crew.run(STAGES, stage -> {
            for (int item = 0; item < items; item++) queues.get(stage + 1).put(Work.stir(queues.get(stage).take(), stage % 5 == 2 ? 20_000 : 4000));
            return 0;
        });
        System.out.println(queues.get(STAGES).stream().mapToLong(Long::longValue).sum());
    }
}

import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/** Twelve threads meet at a latch after each month. A different quarter of them has treble the work in each season. */
public class Seasons {
    static final int FARMS = 12;

    public static void main(String[] args) throws Exception {
        var ends = Stream.generate(() -> new CountDownLatch(FARMS)).limit(Work.scaled(args, 24)).toList();
        System.out.println(Crew.run(FARMS, farm -> {
            long harvest = farm;
            for (int month = 0; month < ends.size(); month++) {
                harvest += Work.integrate(harvest, month / 3 % 4 == farm % 4 ? 75_000 : 25_000);
                ends.get(month).countDown();
                ends.get(month).await();
            }
            return harvest;
        }));
    }
}

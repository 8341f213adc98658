import java.util.concurrent.Semaphore;

/** Nine threads need one of three berths for a part of each voyage. */
public class Moorings {
    public static void main(String[] args) throws Exception {
        int voyages = Work.scaled(args, 40);
        Semaphore berths = new Semaphore(3);
        System.out.println(Crew.run(9, ship -> {
            long cargo = ship;
            for (int voyage = 0; voyage < voyages; voyage++) {
                cargo += Work.integrate(cargo, 20_000);
                berths.acquire();
                cargo = Work.stir(cargo, 25_000);
                berths.release();
            }
            return cargo;
        }));
    }
}

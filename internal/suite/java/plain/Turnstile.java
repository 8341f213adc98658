import java.util.concurrent.locks.*;

/** Eleven threads pass a fair lock round, and do less outside it than inside: a convoy. */
public class Turnstile {
    static long total;

    public static void main(String[] args) throws Exception {
        int passes = Work.scaled(args, 60);
        Lock gate = new ReentrantLock(true);
        Crew.run(11, index -> {
            for (int pass = 0; pass < passes; pass++) {
                long ticket = Work.stir(index * passes + pass, 3000);
                gate.lock();
                try {
                    total += Work.stir(ticket, 8000);
                } finally {
                    gate.unlock();
                }
            }
            return 0;
        });
        System.out.println(total);
    }
}

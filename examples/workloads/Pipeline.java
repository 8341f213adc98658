import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** Four stages joined by queues: make, filter, hash and format. The argument is the size of a block. */
public class Pipeline {
    public static void main(String[] args) throws InterruptedException {
        int size = args.length > 0 ? Integer.parseInt(args[0]) : 1000, blocks = Math.min(400_000 / size, 20_000);
        BlockingQueue<double[]> raw = new ArrayBlockingQueue<>(8), filtered = new ArrayBlockingQueue<>(8);
        BlockingQueue<Long> hashes = new ArrayBlockingQueue<>(8);
        System.out.println(Team.run(4, stage -> {
            long length = 0;
            try {
                for (int i = 0; i < blocks; i++) {
                    switch (stage) {
                        case 0 -> raw.put(make(i, size));
                        case 1 -> filtered.put(filter(raw.take()));
                        case 2 -> hashes.put(hash(filtered.take()));
                        default -> length += Long.toString(hashes.take()).length();
                    }
                }
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            return length;
        }));
    }

    static double[] make(int seed, int size) {
        double[] block = new double[size];
        for (int i = 0; i < size; i++) {
            block[i] = (seed * 31 + i * 17) % 256 / 256.0;
        }
        return block;
    }

    static double[] filter(double[] block) {
        double state = 0;
        for (int i = 0; i < block.length; i++) {
            double x = block[i];
            state = 0.9 * state + 0.1 * x * (1 + x * (0.5 + x * (0.16 + x * 0.04)));
            block[i] = state;
        }
        return block;
    }

    static long hash(double[] block) {
        long hash = 17;
        for (double x : block) {
            hash = (hash ^ (long) (x * 1e9)) * 0x100000001b3L;
        }
        return hash;
    }
}

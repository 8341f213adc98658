import java.util.concurrent.Exchanger;

/** Seven filters in a row swap full buffers of samples for empty ones, beside two threads that only compute. */
public class Filters {
    static final int STAGES = 7;

    public static void main(String[] args) throws Exception {
        int buffers = Work.scaled(args, 120);
        var joints = java.util.stream.Stream.generate(Exchanger<float[]>::new).limit(STAGES - 1).toList();
        System.out.println(new Crew().start("filter", STAGES, stage -> {
            float[] samples = new float[4000];
            long checksum = 0;
            for (int buffer = 0; buffer < buffers; buffer++) {
                if (stage > 0) samples = joints.get(stage - 1).exchange(samples);
                else for (int i = 0; i < samples.length; i++) samples[i] = (i * 31 + buffer) % 100;
                for (int pass = 0; pass < 3; pass++) {
                    for (int i = 1; i < samples.length; i++) samples[i] = 0.6f * samples[i] + 0.4f * samples[i - 1];
                }
                checksum += Math.round(samples[samples.length - 1]);
                if (stage < STAGES - 1) samples = joints.get(stage).exchange(samples);
            }
            return checksum;
        }).start("bystander", 2, index -> Work.stir(index, 30_000 * buffers)).join());
    }
}

import java.util.zip.Adler32;

/** Thirty threads, far more than there are cores, each fill and checksum a buffer again and again. */
public class Digests {
    public static void main(String[] args) throws Exception {
        int rounds = Work.scaled(args, 100);
        System.out.println(Crew.run(30, index -> {
            byte[] buffer = new byte[8192];
            Adler32 digest = new Adler32();
            for (int round = 0; round < rounds; round++) {
                int state = (int) digest.getValue() + index;
                for (int i = 0; i < buffer.length; i++) buffer[i] = (byte) ((state = state * 1103515245 + 12345) >> 16);
                digest.update(buffer);
            }
            return digest.getValue();
        }));
    }
}

/** Motion search, as in H.264: the sums of absolute differences of 4 x 4 blocks, a frame at a time. */
public final class Sad {
    static final int SIDE = 48, REACH = 8, STRIDE = SIDE + REACH;

    static void search(byte[] frame, byte[] reference, int[] best) {
        for (int block = 0; block < best.length; block++) {
            int corner = block / (SIDE / 4) * 4 * STRIDE + block % (SIDE / 4) * 4, least = Integer.MAX_VALUE;
            for (int move = 0; move < REACH * REACH; move++) {
                int shift = move / REACH * STRIDE + move % REACH, sum = 0;
                for (int pixel = 0; pixel < 16; pixel++) {
                    int at = corner + (pixel >> 2) * STRIDE + (pixel & 3);
                    int difference = frame[at] - reference[at + shift];
                    sum += difference < 0 ? -difference : difference;
                }
                least = sum < least ? sum : least;
            }
            best[block] = least;
        }
    }

    public static void main(String[] args) {
        byte[][] frames = new byte[2][STRIDE * STRIDE];
        for (int i = 0; i < STRIDE * STRIDE; i++) {
            frames[0][i] = (byte) (i * i >> 3);
            frames[1][i] = (byte) (i * 7);
        }
        int[] best = new int[SIDE * SIDE / 16];
        for (int i = Integer.parseInt(args[0]); i > 0; i--) {
            search(frames[i % 2], frames[1 - i % 2], best);
        }
    }
}

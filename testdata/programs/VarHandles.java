import java.lang.invoke.*;
import java.nio.*;
import java.util.Arrays;

/** VarHandles on fields, statics, arrays and byte views, in their atomic modes. */
public class VarHandles {
    static long total;
    byte small;
    boolean flag;
    double level;
    String label = "old";
    final int fixed = 1;

    public static void main(String[] args) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        VarHandles v = new VarHandles();
        VarHandle small = lookup.findVarHandle(VarHandles.class, "small", byte.class);
        VarHandle flag = lookup.findVarHandle(VarHandles.class, "flag", boolean.class);
        VarHandle level = lookup.findVarHandle(VarHandles.class, "level", double.class);
        VarHandle label = lookup.findVarHandle(VarHandles.class, "label", String.class);
        VarHandle sum = lookup.findStaticVarHandle(VarHandles.class, "total", long.class);
        Thread[] threads = new Thread[3];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread(() -> {
                for (int k = 0; k < 333; k++) {
                    small.getAndAdd(v, (byte) 1);
                    flag.getAndBitwiseXor(v, true);
                    level.getAndAdd(v, 0.25);
                    long seen;
                    do {
                        seen = (long) sum.getAcquire();
                    } while (!sum.weakCompareAndSet(seen, seen + (1L << 33)));
                }
            });
            threads[i].start();
        }
        for (Thread t : threads) t.join();
        VarHandle.fullFence();
        System.out.println(v.small + " " + v.flag + " " + v.level + " " + total);
        System.out.println(label.compareAndSet(v, "other", "x") + " " + label.compareAndExchange(v, "old", "new") + " " + label.getVolatile(v));

        short[] shorts = {1, 2, 3};
        VarHandle element = MethodHandles.arrayElementVarHandle(short[].class);
        element.getAndSet(shorts, 1, (short) -5);
        byte[] bytes = new byte[11];
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).set(bytes, 1, 0x0102030405060708L);
        int little = (int) MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN).get(ByteBuffer.wrap(bytes), 3);
        System.out.println(Arrays.toString(shorts) + Arrays.toString(bytes) + Integer.toHexString(little));

        VarHandle fixed = lookup.findVarHandle(VarHandles.class, "fixed", int.class);
        for (Runnable mistake : new Runnable[] {() -> element.get(shorts, 3), () -> fixed.set(v, 2), () -> level.set(v, "text"),
                () -> label.get((VarHandles) null), () -> MethodHandles.arrayElementVarHandle(Object[].class).set(new String[1], 0, 1)}) {
            try {
                mistake.run();
            } catch (RuntimeException e) {
                System.out.println(e.getClass().getName());
            }
        }
    }
}

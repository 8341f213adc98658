import java.lang.reflect.Field;
import java.nio.*;
import java.util.Arrays;
import sun.misc.Unsafe;

/** Direct buffers and sun.misc.Unsafe. */
public class OffHeap {
    static class Cell {
        static int shared = 5;
        int count = 1;
        long wide = 2;
        Object link;
    }

    static void buffers() {
        for (ByteBuffer buffer : new ByteBuffer[] {ByteBuffer.allocate(64), ByteBuffer.allocateDirect(64)}) {
            buffer.put((byte) 1).putInt(0x01020304).putDouble(-2.5).order(ByteOrder.LITTLE_ENDIAN).putChar('x').putLong(77);
            buffer.slice(32, 32).order(ByteOrder.BIG_ENDIAN).asIntBuffer().put(new int[] {1, 2, 3, 4, 5, 6, 7, 8});
            long[] longs = new long[2];
            buffer.position(32).asLongBuffer().get(longs);
            System.out.println(buffer.clear().hashCode() + " " + Integer.toHexString(buffer.getInt(1)) + " " + Arrays.toString(longs) + " " + buffer.isDirect());
            for (Runnable mistake : new Runnable[] {() -> buffer.getLong(57), () -> buffer.asReadOnlyBuffer().put((byte) 0), () -> buffer.put(new byte[65])}) {
                try {
                    mistake.run();
                } catch (RuntimeException e) {
                    System.out.println(e.getClass().getSimpleName());
                }
            }
        }
        int dirty = 0;
        for (int i = 0; i < 100; i++) {
            ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 16);
            dirty += buffer.get(i);
            buffer.put(i + 1, (byte) 1);
            if (i == 50) System.gc();
        }
        System.out.println("dirty " + dirty);
    }

    static void unsafe() throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        Cell cell = (Cell) unsafe.allocateInstance(Cell.class);
        long count = unsafe.objectFieldOffset(Cell.class.getDeclaredField("count")), wide = unsafe.objectFieldOffset(Cell.class.getDeclaredField("wide"));
        System.out.println(cell.count + " " + unsafe.compareAndSwapInt(cell, count, 1, 9) + " " + unsafe.compareAndSwapInt(cell, count, 0, 9));
        unsafe.getAndAddLong(cell, wide, 1L << 40);
        unsafe.putObjectVolatile(cell, unsafe.objectFieldOffset(Cell.class.getDeclaredField("link")), "linked");
        Field shared = Cell.class.getDeclaredField("shared");
        System.out.println(cell.count + " " + cell.wide + " " + cell.link + " " + unsafe.getInt(unsafe.staticFieldBase(shared), unsafe.staticFieldOffset(shared)));

        long address = unsafe.allocateMemory(16);
        unsafe.setMemory(address, 16, (byte) 1);
        unsafe.putInt(address + 4, -7);
        address = unsafe.reallocateMemory(address, 1 << 20);
        int[] ints = new int[4];
        unsafe.copyMemory(null, address, ints, Unsafe.ARRAY_INT_BASE_OFFSET, 12);
        unsafe.freeMemory(address);
        unsafe.putInt(ints, Unsafe.ARRAY_INT_BASE_OFFSET + 3L * Unsafe.ARRAY_INT_INDEX_SCALE, 33);
        System.out.println(Arrays.toString(ints));
        unsafe.invokeCleaner(ByteBuffer.allocateDirect(8));
    }

    public static void main(String[] args) throws Exception {
        buffers();
        unsafe();
    }
}

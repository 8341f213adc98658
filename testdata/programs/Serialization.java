import java.io.*;
import java.util.*;
import java.util.function.IntUnaryOperator;

/** Object streams: cycles, custom forms, records, enums and lambdas. */
public class Serialization {
    static class Unsaved {
        String origin = "constructed again";
    }

    static class Node extends Unsaved implements Serializable {
        static final List<String> EVENTS = new ArrayList<>();
        final String name;
        final double[] weights = {1.5, -0.0};
        long id = 1L << 50;
        Node next;
        transient int length = -1;

        Node(String name) {
            this.name = name;
            origin = "original";
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            EVENTS.add(name + " had length " + length);
            length = name.length();
        }
    }

    public static class Packed implements Externalizable {
        int value;

        @Override public void writeExternal(ObjectOutput out) throws IOException { out.writeShort(value); }
        @Override public void readExternal(ObjectInput in) throws IOException { value = in.readShort(); }
        Object readResolve() { return "resolved " + value; }
    }

    record Point(int x, String label) implements Serializable {}

    static byte[] save(Object o) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(o);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings("unchecked")
    static <T> T copy(Object o) throws Exception {
        return (T) new ObjectInputStream(new ByteArrayInputStream(save(o))).readObject();
    }

    public static void main(String[] args) throws Exception {
        Node a = new Node("first");
        a.next = new Node("second");
        a.next.next = a;
        Node b = copy(a);
        System.out.println((b != a) + " " + (b.next.next == b) + " " + b.length + " " + b.id + " " + b.origin + " " + Arrays.toString(b.weights) + " " + Node.EVENTS);
        System.out.println(ObjectStreamClass.lookup(Node.class).getSerialVersionUID() + " " + Arrays.hashCode(save(a)));
        Packed packed = new Packed();
        packed.value = 77;
        List<Object> mixed = copy(List.of(new TreeMap<>(Map.of("k", 1, "j", 2)), Thread.State.BLOCKED, new Point(3, "p"), packed, int[].class, new IOException("saved")));
        System.out.println(mixed + " " + (mixed.get(1) == Thread.State.BLOCKED));
        int offset = args.length + 5;
        IntUnaryOperator shift = copy((IntUnaryOperator & Serializable) n -> n + offset);
        System.out.println(shift.applyAsInt(1));
        try {
            save(new Object[] {new Unsaved()});
        } catch (NotSerializableException e) {
            System.out.println(e);
        }
    }
}

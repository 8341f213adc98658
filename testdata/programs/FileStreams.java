import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** java.io: files, streams, random access and pipes. */
public class FileStreams {
    public static void main(String[] args) throws Exception {
        File dir = File.createTempFile("streams", "");
        System.out.println(dir.isFile() + " " + dir.delete() + " " + dir.mkdir() + " " + dir.mkdir() + " " + dir.isDirectory());
        File text = new File(dir, "notes.txt"), data = new File(dir, "a/b/data.bin");
        for (int i = 0; i < 2; i++) {
            try (PrintWriter out = new PrintWriter(new FileWriter(text, StandardCharsets.UTF_8, true))) {
                out.print("line " + i + " \u20ac\r\n");
            }
        }
        try (BufferedReader in = new BufferedReader(new FileReader(text, StandardCharsets.UTF_8))) {
            System.out.println(text.length() + " " + in.lines().map(String::length).toList());
        }
        System.out.println(data.getParentFile().mkdirs() + " " + data.createNewFile() + " " + data.createNewFile());
        try (FileOutputStream file = new FileOutputStream(data); DataOutputStream out = new DataOutputStream(file)) {
            out.writeUTF("header");
            for (int i = 0; i < 100; i++) out.writeLong((long) i * i);
            out.write(new byte[20_000]);
            file.getFD().sync();
        }
        try (RandomAccessFile file = new RandomAccessFile(data, "rw")) {
            file.seek(8 + 8 * 12);
            System.out.println(file.readLong() + " " + file.getFilePointer() + " " + file.length());
            file.writeDouble(1.5);
            file.setLength(120);
            file.seek(500);
            System.out.println(file.read());
        }
        FileInputStream in = new FileInputStream(data);
        System.out.println(in.skip(112) + " " + in.available() + " " + in.read() + " " + Arrays.toString(in.readAllBytes()) + " " + in.read());
        in.close();
        try {
            in.read();
        } catch (IOException e) {
            System.out.println(e.getMessage());
        }
        for (File unreadable : List.of(new File(dir, "absent"), dir)) {
            try {
                new FileInputStream(unreadable).close();
            } catch (FileNotFoundException e) {
                System.out.println(e.getMessage().replace(dir.getPath(), "DIR"));
            }
        }
        File moved = new File(dir, "moved.txt");
        System.out.println(text.renameTo(moved) + " " + text.exists() + " " + new TreeSet<>(List.of(dir.list())) + " " + moved.list());
        System.out.println(moved.setLastModified(1_000_000_000_000L) + " " + moved.lastModified() + " " + moved.canRead() + " "
            + moved.canExecute() + " " + moved.setExecutable(true) + " " + moved.canExecute() + " "
            + new File(dir, "a/../moved.txt").getCanonicalFile().equals(moved.getCanonicalFile()));
        for (File f : List.of(dir, moved, data, data.getParentFile(), new File(dir, "a"), dir)) System.out.print(f.delete() + " ");
        System.out.println();

        PipedOutputStream source = new PipedOutputStream();
        PipedInputStream sink = new PipedInputStream(source);
        new Thread(() -> {
            try (PrintStream out = new PrintStream(source)) {
                out.print("through a pipe");
            }
        }).start();
        sink.transferTo(System.out);
        System.out.println();
    }
}

import static java.nio.file.StandardOpenOption.*;

import java.nio.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;

/** Reads a mapping past the end of its file, which under java is an InternalError, and again once the file has grown. */
public class Shortened {
    public static void main(String[] args) throws Exception {
        int far = 200_000;
        try (FileChannel file = FileChannel.open(Path.of("file"), CREATE, READ, WRITE)) {
            ByteBuffer map = file.map(FileChannel.MapMode.READ_WRITE, 0, far + 2).put(0, (byte) 1).put(far, (byte) 2);
            file.truncate(1);
            System.out.print(map.get(0) + " " + map.get(far));
            file.write(ByteBuffer.wrap(new byte[] {3, 0}), far);
            map.put(far + 1, (byte) 4);
            System.out.print(" " + map.get(far) + " " + Files.readAllBytes(Path.of("file"))[far + 1]);
            Files.write(Path.of("file"), new byte[] {5});
            System.out.print(" " + map.get(0) + " " + map.get(far));
        }
    }
}

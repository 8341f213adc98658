import java.io.*;
import java.nio.file.*;
import java.nio.file.attribute.*;

/** One operation on a path in each method, for the tests of what a guest is granted. */
public class Confined {
    public static String readStream(String path) throws IOException {
        try (InputStream in = new FileInputStream(path)) { return new String(in.readAllBytes()); }
    }

    public static String readChannel(String path) throws IOException { return Files.readString(Path.of(path)); }
    public static long size(String path) throws IOException { return Files.size(Path.of(path)); }
    public static String realPath(String path) throws IOException { return Path.of(path).toRealPath().toString(); }
    public static void copy(String path) throws IOException { Files.copy(Path.of(path), Path.of("/work/copy"), StandardCopyOption.REPLACE_EXISTING); }
    public static String[] list(String path) { return new File(path).list(); }

    public static void writeStream(String path) throws IOException { new FileOutputStream(path).close(); }
    public static void writeChannel(String path) throws IOException { Files.writeString(Path.of(path), "changed"); }
    public static void setTime(String path) throws IOException { Files.setLastModifiedTime(Path.of(path), FileTime.fromMillis(0)); }
    public static void setMode(String path) throws IOException { Files.setPosixFilePermissions(Path.of(path), PosixFilePermissions.fromString("rwxrwxrwx")); }
    public static void delete(String path) throws IOException { Files.delete(Path.of(path)); }
    public static void move(String path) throws IOException { Files.move(Path.of(path), Path.of("/work/moved"), StandardCopyOption.ATOMIC_MOVE); }
    public static void hardLink(String path) throws IOException { Files.createLink(Path.of("/work/hard"), Path.of(path)); }
    public static void symbolicLink(String path, String target) throws IOException { Files.createSymbolicLink(Path.of(path), Path.of(target)); }

    public static String readThroughOpenDirectory(String path) throws IOException {
        try (var dir = (SecureDirectoryStream<Path>) Files.newDirectoryStream(Path.of("/work"));
             var file = dir.newByteChannel(Path.of(path), java.util.Set.of(StandardOpenOption.READ))) {
            return new String(java.nio.channels.Channels.newInputStream(file).readAllBytes());
        }
    }

    public static long random() { return new java.security.SecureRandom().nextLong(); }
}

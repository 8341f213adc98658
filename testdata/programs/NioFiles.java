import static java.nio.file.StandardOpenOption.*;

import java.io.IOException;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.stream.Stream;

/** java.nio.file and file channels. */
public class NioFiles {
    interface Action { void run() throws IOException; }

    static void attempt(Action action) {
        try {
            action.run();
        } catch (IOException | RuntimeException e) {
            System.out.println(e.getClass().getSimpleName());
        }
    }

    static void files(Path dir) throws IOException {
        Path poem = Files.createDirectories(dir.resolve("docs/old")).resolveSibling("poem.txt");
        Files.write(poem, List.of("one", "two"));
        Files.writeString(poem, "three\n", APPEND);
        Path copy = Files.copy(poem, dir.resolve("copy.txt"), StandardCopyOption.COPY_ATTRIBUTES);
        Path moved = Files.move(copy, dir.resolve("docs/old/moved.md"), StandardCopyOption.ATOMIC_MOVE);
        Path link = Files.createSymbolicLink(dir.resolve("link"), Path.of("docs/poem.txt"));
        System.out.println(Files.readAllLines(link) + " " + Files.size(moved) + " " + Files.mismatch(poem, moved) + " " + Files.readSymbolicLink(link)
            + " " + Files.isSameFile(link, poem) + " " + link.toRealPath().getFileName() + " " + Files.isRegularFile(link, LinkOption.NOFOLLOW_LINKS));
        Files.setLastModifiedTime(poem, FileTime.fromMillis(1_600_000_000_000L));
        Files.setPosixFilePermissions(poem, PosixFilePermissions.fromString("rw-r-----"));
        PosixFileAttributes attributes = Files.readAttributes(poem, PosixFileAttributes.class);
        System.out.println(attributes.lastModifiedTime() + " " + PosixFilePermissions.toString(attributes.permissions()) + " " + Files.isWritable(poem));
        try (Stream<Path> all = Files.walk(dir); DirectoryStream<Path> texts = Files.newDirectoryStream(poem.getParent(), "*.{txt,md}")) {
            System.out.println(all.map(dir::relativize).sorted().toList());
            texts.forEach(p -> System.out.println(p.getFileName()));
        }
        attempt(() -> Files.readString(copy));
        attempt(() -> Files.createFile(poem));
        attempt(() -> Files.delete(poem.getParent()));
        attempt(() -> Files.list(poem));
        attempt(() -> Files.readSymbolicLink(poem));
    }

    static void channels(Path dir) throws IOException {
        Path file = dir.resolve("data.bin");
        FileChannel channel = FileChannel.open(file, CREATE_NEW, READ, WRITE);
        channel.write(new ByteBuffer[] {ByteBuffer.wrap("head".getBytes()), ByteBuffer.allocateDirect(8).putLong(-2).flip()});
        channel.write(ByteBuffer.wrap("tail".getBytes()), 5000);
        channel.force(true);
        ByteBuffer buffer = ByteBuffer.allocate(8);
        System.out.println(channel.position() + " " + channel.size() + " " + channel.position(4).read(buffer) + " " + buffer.getLong(0)
            + " " + channel.read(buffer.clear(), 6000));
        MappedByteBuffer mapped = channel.map(FileChannel.MapMode.READ_WRITE, 4990, 14);
        mapped.put(10, (byte) 'm');
        mapped.force();
        channel.read(buffer.clear(), 5000);
        System.out.println(new String(buffer.array(), 0, buffer.position()) + " " + (char) mapped.get(13));
        try (FileLock lock = channel.lock(); FileChannel out = FileChannel.open(dir.resolve("part.bin"), CREATE, WRITE)) {
            System.out.println(lock.isValid() + " " + channel.transferTo(0, 4, out) + " " + Files.readString(dir.resolve("part.bin")));
            attempt(channel::tryLock);
            attempt(() -> out.read(buffer));
        }
        System.out.println(channel.truncate(6).size());
        channel.close();
        attempt(channel::size);
    }

    public static void main(String[] args) throws IOException {
        Path dir = Files.createTempDirectory("nio");
        try {
            files(dir);
            channels(dir);
        } finally {
            try (Stream<Path> all = Files.walk(dir)) {
                for (Path p : all.sorted(Comparator.reverseOrder()).toList()) Files.delete(p);
            }
        }
        System.out.println(Files.exists(dir));
    }
}

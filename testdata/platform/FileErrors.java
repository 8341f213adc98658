import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.*;
import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;

/** The corners of java.io and java.nio.file, in an empty working directory. */
public class FileErrors extends Check {
    static Path p(String name) { return Path.of(name); }

    static String relative(Object path) { return path.toString().replace(System.getProperty("user.dir"), "."); }

    public static void main(String[] args) throws Exception {
        Files.createDirectories(p("d/e"));
        Files.writeString(p("d/f"), "0123456789");
        Files.createSymbolicLink(p("link"), p("d/e"));
        Files.createSymbolicLink(p("dangling"), p("nowhere"));
        Files.createSymbolicLink(p("loop"), p("loop"));
        for (String name : List.of("", "d", "d/f", "d/f/g", "missing/x", "link/../f", "dangling", "loop", "x".repeat(300), "caf\u00e9 \u4e16")) {
            File file = new File(name);
            show("in", () -> { try (var in = new FileInputStream(file)) { return in.available(); } });
            show("file", () -> List.of(file.exists(), file.isFile(), file.isDirectory(), file.canRead(), Arrays.toString(sorted(file.list()))));
            show("canonical", () -> relative(file.getCanonicalPath()));
            show("real", () -> { try { return relative(p(name).toRealPath()); } catch (IOException e) { return e.getClass(); } });
            show("bytes", () -> Files.readAllBytes(p(name)));
            show("read link", () -> Files.readSymbolicLink(p(name)));
            show("list", () -> { try (var names = Files.list(p(name))) { return names.sorted().toList(); } });
            show("create", () -> file.createNewFile());
            run("append", () -> new FileOutputStream(file, true).close());
            run("mkdir", () -> Files.createDirectory(p(name)));
        }
        run("delete full", () -> Files.delete(p("d")));
        run("no follow", () -> Files.newByteChannel(p("dangling"), READ, NOFOLLOW_LINKS));
        run("move onto", () -> Files.move(p("d/f"), p("d/e")));
        show("copy link", () -> Files.readSymbolicLink(Files.copy(p("link"), p("link2"), NOFOLLOW_LINKS)));
        show("hard link", () -> Files.isSameFile(Files.createLink(p("hard"), p("d/f")), p("d/f")) + " " + Files.getAttribute(p("hard"), "unix:nlink"));
        attributes(p("d/f"));
        streams();
        channels();
        show("secure stream", () -> {
            try (var dir = (SecureDirectoryStream<Path>) Files.newDirectoryStream(p("d")); var inner = dir.newDirectoryStream(p("e"))) {
                dir.move(p("f"), inner, p("g"));
                long size = inner.getFileAttributeView(p("g"), BasicFileAttributeView.class).readAttributes().size();
                inner.deleteFile(p("g"));
                return size;
            }
        });
        show("store", () -> Files.getFileStore(p("d")).getTotalSpace() == new File("d").getTotalSpace());
        show("walk", () -> Files.walk(p(".")).map(Path::toString).sorted().toList());
    }

    static String[] sorted(String[] names) {
        if (names != null) Arrays.sort(names);
        return names;
    }

    static void attributes(Path file) {
        show("time", () -> Files.getLastModifiedTime(Files.setLastModifiedTime(file, FileTime.from(java.time.Instant.ofEpochSecond(1163203200, 123456000)))));
        show("old time", () -> Files.getLastModifiedTime(Files.setLastModifiedTime(file, FileTime.fromMillis(-86400000))));
        show("file time", () -> file.toFile().setLastModified(1234567) + " " + file.toFile().lastModified());
        show("permissions", () -> new TreeSet<>(Files.getPosixFilePermissions(Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----")))));
        show("executable", () -> file.toFile().setExecutable(true, false) + " " + PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
        show("copy attributes", () -> Files.getLastModifiedTime(Files.copy(file, p("copy"), COPY_ATTRIBUTES)) + Files.readString(p("copy")));
        show("link time", () -> {
            Files.getFileAttributeView(p("link"), BasicFileAttributeView.class, NOFOLLOW_LINKS).setTimes(FileTime.fromMillis(5000), null, null);
            return Files.getLastModifiedTime(p("link"), NOFOLLOW_LINKS);
        });
        show("same owner", () -> Files.getOwner(Files.setOwner(file, Files.getOwner(p("d")))).equals(Files.getOwner(p("d"))));
    }

    static void streams() throws IOException {
        FileInputStream in = new FileInputStream("d/f");
        show("skip", () -> in.skip(8) + " " + in.read() + " " + in.skip(10) + " " + in.available() + " " + in.read() + " " + in.read(new byte[0]));
        run("skip back", () -> in.skip(-100));
        show("bounds", () -> in.read(new byte[2], 1, 2));
        in.close();
        show("closed", in::read);
        try (RandomAccessFile file = new RandomAccessFile("random", "rws")) {
            file.seek(100);
            file.writeLong(-2);
            file.setLength(50);
            show("shortened", () -> file.getFilePointer() + " " + file.length() + " " + file.read());
            file.getFD().sync();
        }
        run("read only", () -> new RandomAccessFile("random", "r").write(1));
    }

    static void channels() throws IOException {
        try (FileChannel c = FileChannel.open(p("channel"), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE); FileChannel copy = FileChannel.open(p("copy"), READ, WRITE)) {
            show("gather", () -> c.write(new ByteBuffer[] {ByteBuffer.allocate(70_000), ByteBuffer.allocateDirect(0), ByteBuffer.wrap("tail".getBytes())}));
            ByteBuffer[] parts = {ByteBuffer.allocate(3), ByteBuffer.allocateDirect(9)};
            show("scatter", () -> c.position(69_999).read(parts) + " " + parts[1].position() + " " + c.read(parts));
            show("shared map", () -> {
                MappedByteBuffer map = c.map(FileChannel.MapMode.READ_WRITE, 70_001, 10);
                map.put(3, (byte) '!');
                map.force();
                return map.get(0) + " " + c.size();
            });
            show("private map", () -> c.map(FileChannel.MapMode.PRIVATE, 70_000, 4).put(0, (byte) 'p').get(0));
            show("transfer", () -> c.transferTo(70_000, 5, copy) + " " + copy.transferFrom(c.position(70_001), 7, 2) + " " + Files.readString(p("copy")));
            show("lock", () -> c.lock(0, 10, false).isValid() + " " + c.tryLock(10, 5, true).isShared());
            show("overlap", c::tryLock);
            show("truncate", () -> c.truncate(5).position());
            Thread.currentThread().interrupt();
            show("interrupted", c::size);
            Thread.interrupted();
        }
    }
}

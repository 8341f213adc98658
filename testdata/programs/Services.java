import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.jar.*;

/** Service loaders and resources, from a jar, the class path and the JDK's image. */
public class Services {
    public interface Codec { String encode(String text); }

    public static class Reverse implements Codec {
        @Override public String encode(String text) { return new StringBuilder(text).reverse().toString(); }
    }

    public static class Upper implements Codec {
        @Override public String encode(String text) { return text.toUpperCase(Locale.ROOT); }
    }

    static String magic(InputStream stream) throws IOException {
        try (DataInputStream in = new DataInputStream(stream)) {
            return Integer.toHexString(in.readInt());
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(magic(Services.class.getResource("Services.class").openStream()) + " "
            + magic(Object.class.getResourceAsStream("Object.class")) + " " + Object.class.getResource("Object.class")
            + " " + Services.class.getResource("absent.txt"));
        System.out.println(ServiceLoader.load(java.nio.file.spi.FileSystemProvider.class).stream().map(p -> p.type().getSimpleName()).sorted().toList());

        Path jar = Files.createTempFile("services", ".jar");
        Manifest manifest = new Manifest(new ByteArrayInputStream("Manifest-Version: 1.0\nMulti-Release: true\n".getBytes()));
        String[][] entries = {
            {"META-INF/services/Services$Codec", "# providers\nServices$Reverse\nServices$Upper\nServices$Missing\n"},
            {"messages.properties", "greeting = hello\nfarewell = bye\n"},
            {"messages_fr.properties", "greeting = bonjour\n"},
            {"edition.txt", "base"},
            {"META-INF/versions/11/edition.txt", "for 11 and later"},
        };
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            for (String[] entry : entries) {
                out.putNextEntry(new JarEntry(entry[0]));
                out.write(entry[1].getBytes());
            }
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
            try {
                for (Codec codec : ServiceLoader.load(Codec.class, loader)) System.out.println(codec.encode("stressed"));
            } catch (ServiceConfigurationError e) {
                System.out.println(e.getMessage());
            }
            ResourceBundle french = ResourceBundle.getBundle("messages", Locale.FRANCE, loader);
            System.out.println(french.getString("greeting") + " " + french.getString("farewell"));
            System.out.println(new String(loader.getResourceAsStream("edition.txt").readAllBytes()));
        } finally {
            Files.delete(jar);
        }
    }
}

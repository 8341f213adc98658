import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.security.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.logging.*;
import javax.crypto.*;
import javax.crypto.spec.*;
import javax.xml.transform.stream.*;

/** A tour of the JDK's other modules, in an empty working directory. */
public class Libraries extends Check {
    static final String XML = "<shelf><book year='2010'>Caf\u00e9</book><book year='2006'>Cell &amp; more</book></shelf>";

    static String tool(String name, String... args) {
        StringWriter out = new StringWriter();
        int code = java.util.spi.ToolProvider.findFirst(name).get().run(new PrintWriter(out, true), new PrintWriter(out, true), args);
        return code + " " + out;
    }

    public static void main(String[] args) {
        xml();
        text();
        cryptography();
        archives();
        services();
    }

    static void xml() {
        show("xpath", () -> javax.xml.xpath.XPathFactory.newInstance().newXPath().evaluate("sum(//@year)", new org.xml.sax.InputSource(new StringReader(XML))));
        show("stax", () -> javax.xml.stream.XMLInputFactory.newInstance().createXMLEventReader(new StringReader(XML)).nextTag());
        show("xslt", () -> {
            String sheet = "<x:stylesheet version='1.0' xmlns:x='http://www.w3.org/1999/XSL/Transform'><x:template match='/'><x:for-each select='//book'>"
                + "<x:sort select='@year'/><p><x:value-of select='.'/></p></x:for-each></x:template></x:stylesheet>";
            StringWriter out = new StringWriter();
            javax.xml.transform.TransformerFactory.newInstance().newTransformer(new StreamSource(new StringReader(sheet)))
                .transform(new StreamSource(new StringReader(XML)), new StreamResult(out));
            return out;
        });
    }

    static void text() {
        ZonedDateTime time = Instant.ofEpochSecond(1163203200).atZone(ZoneId.of("Asia/Tokyo"));
        show("date", () -> DateTimeFormatter.ofLocalizedDateTime(FormatStyle.FULL).withLocale(Locale.JAPAN).format(time));
        show("hijrah", () -> java.time.chrono.HijrahDate.from(time));
        show("money", () -> NumberFormat.getCurrencyInstance(Locale.GERMANY).format(1234.5) + Currency.getInstance("CHF").getDisplayName(Locale.FRANCE));
        show("collator", () -> Collator.getInstance(Locale.FRANCE).compare("\u00e9t\u00e9", "fin") + Normalizer.normalize("\ufb01", Normalizer.Form.NFKD));
        show("words", () -> { BreakIterator words = BreakIterator.getWordInstance(); words.setText("one, two"); return words.next(); });
        show("names", () -> Character.getName(0x1F600) + IDN.toASCII("b\u00fccher.example") + Arrays.toString("\u4e16".getBytes("Shift_JIS")));
    }

    static void cryptography() {
        show("aes", () -> {
            Cipher aes = Cipher.getInstance("AES/GCM/NoPadding");
            aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[32], "AES"), new GCMParameterSpec(128, new byte[12]));
            return aes.doFinal(XML.getBytes("UTF-8"));
        });
        show("pbkdf2", () -> SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256").generateSecret(new PBEKeySpec(new char[] {'a'}, new byte[8], 10, 64)).getEncoded());
        show("signature", () -> {
            KeyPair keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
            Signature signature = Signature.getInstance("Ed25519");
            signature.initSign(keys.getPrivate());
            byte[] signed = signature.sign();
            signature.initVerify(keys.getPublic());
            return signature.verify(signed);
        });
        show("providers", Security::getProviders);
        show("random", () -> SecureRandom.getInstanceStrong().generateSeed(4).length + " " + SecureRandom.getInstance("DRBG").nextInt(1) + " " + UUID.randomUUID().version());
        show("generator", () -> java.util.random.RandomGeneratorFactory.of("L64X128MixRandom").create(1).nextLong());
    }

    static void archives() {
        show("zipfs", () -> {
            try (var zip = FileSystems.newFileSystem(Path.of("a.zip"), Map.of("create", "true"))) {
                Files.writeString(Files.createDirectory(zip.getPath("in")).resolve("shelf.xml"), XML);
            }
            return new URL("jar:file:a.zip!/in/shelf.xml").openStream().readAllBytes().length;
        });
        show("jar", () -> tool("jar", "-cfe", "a.jar", "Main", "a.zip") + tool("jar", "-tf", "a.jar"));
        show("javap", () -> tool("javap", "-c", "java.lang.Void"));
        show("jrt", () -> Files.size(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base/java/lang/Object.class")));
        show("resource", () -> Object.class.getResource("Object.class") + " " + String.class.getResourceAsStream("String.class").read());
    }

    static void services() {
        run("logging", () -> {
            Logger log = Logger.getLogger("tour");
            FileHandler file = new FileHandler("log.xml");
            log.setUseParentHandlers(false);
            log.addHandler(file);
            log.warning("written");
            file.close();
            Files.lines(Path.of("log.xml")).filter(line -> line.matches(".*<(class|method|message)>.*")).forEach(System.out::println);
        });
        show("sql", () -> java.sql.DriverManager.getConnection("jdbc:none:"));
        show("beans", () -> Arrays.stream(java.beans.Introspector.getBeanInfo(Date.class).getPropertyDescriptors()).map(p -> p.getName()).toList());
        show("geometry", () -> new java.awt.geom.Point2D.Double(3, 4).distance(0, 0));
        show("image", () -> {
            var image = new java.awt.image.BufferedImage(4, 4, java.awt.image.BufferedImage.TYPE_INT_RGB);
            image.setRGB(1, 2, java.awt.Color.ORANGE.darker().getRGB());
            javax.imageio.ImageIO.write(image, "png", new File("a.png"));
            return javax.imageio.ImageIO.read(new File("a.png")).getRGB(1, 2) + " " + new java.awt.Rectangle(2, 3).getCenterY();
        });
        show("jmx", () -> java.lang.management.ManagementFactory.getPlatformMBeanServer().getAttribute(new javax.management.ObjectName("java.lang:type=Runtime"), "SpecVersion"));
        show("preferences", () -> {
            System.setProperty("java.util.prefs.userRoot", ".");
            Logger.getLogger("java.util.prefs").setLevel(Level.OFF);
            var node = java.util.prefs.Preferences.userRoot().node("tour");
            node.putInt("answer", 42);
            node.sync();
            return node.getInt("answer", 0);
        });
        show("process", () -> ProcessHandle.current().pid() > 0 && ProcessHandle.current().isAlive());
        show("addresses", () -> InetAddress.getLoopbackAddress() + " " + InetAddress.getByName("::1") + " " + new InetSocketAddress("127.0.0.1", 80));
        show("console", () -> System.in.read() + " " + System.inheritedChannel());
        show("modules", () -> ModuleLayer.boot().findModule("java.sql").get().getDescriptor().name() + " " + Object.class.getPackage());
    }
}

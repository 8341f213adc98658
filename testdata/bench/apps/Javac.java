import java.io.*;
import java.net.URI;
import java.util.*;
import java.util.zip.*;
import javax.tools.*;

/** The JDK's compiler, through javax.tools, turns generated source into class files in memory. */
public class Javac {
    static final String TEMPLATE = """
        import java.util.*;
        import java.util.function.*;
        import java.util.stream.*;

        class THIS<T extends Comparable<T>> implements Iterable<T> {
            enum Mode { FAST, SAFE }
            record Entry<V>(String key, V value) {}

            private final List<Entry<T>> entries = new ArrayList<>();
            private NEXT<String> next;

            public Iterator<T> iterator() { return entries.stream().map(Entry::value).sorted().iterator(); }

            <R> Map<String, List<R>> group(Function<? super T, R> f) {
                return entries.stream().collect(Collectors.groupingBy(e -> e.key(), Collectors.mapping(e -> f.apply(e.value()), Collectors.toList())));
            }

            int weigh(Mode mode, int[] data) {
                int sum = switch (mode) { case FAST -> 1; case SAFE -> data.length; };
                for (int i = 0; i < data.length; i++) {
                    try {
                        for (String s : next) sum += (s + i).length() / data[i];
                    } catch (ArithmeticException e) {
                        throw new IllegalStateException("at " + i, e);
                    }
                }
                return sum;
            }
        }
        """;

    public static void main(String[] args) throws IOException {
        double scale = args.length > 0 ? Double.parseDouble(args[0]) : 1;
        int rounds = (int) (16 * scale);
        List<JavaFileObject> sources = new ArrayList<>();
        for (int i = 0; i < Math.max(rounds, 1); i++) {
            String text = TEMPLATE.replace("THIS", "Unit" + i).replace("NEXT", "Unit" + i / 2);
            sources.add(new SimpleJavaFileObject(URI.create("memory:///Unit" + i + ".java"), JavaFileObject.Kind.SOURCE) {
                @Override public CharSequence getCharContent(boolean lenient) { return text; }
            });
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        CRC32 checksum = new CRC32();
        try (var files = new ForwardingJavaFileManager<JavaFileManager>(compiler.getStandardFileManager(null, null, null)) {
            @Override public JavaFileObject getJavaFileForOutput(Location where, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:///" + name + kind.extension), kind) {
                    @Override public OutputStream openOutputStream() { return new CheckedOutputStream(OutputStream.nullOutputStream(), checksum); }
                };
            }
        }) {
            if (!compiler.getTask(null, files, null, List.of("-proc:none"), null, sources).call()) System.exit(1);
        }
        System.out.println(checksum.getValue());
    }
}

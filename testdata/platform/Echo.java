import java.io.*;
import java.nio.ByteBuffer;

/** Uses the standard streams in the way that its argument names. */
public class Echo {
    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "copy" -> {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print("|hook")));
                System.out.print("ready|");
                System.in.transferTo(System.out);
            }
            case "flood" -> {
                try {
                    for (OutputStream out = new FileOutputStream(FileDescriptor.out); ; ) out.write(new byte[100]);
                } catch (IOException e) {
                    System.err.print(e.getMessage());
                }
            }
            default -> {
                Thread reader = new Thread(() -> {
                    try {
                        new FileInputStream(FileDescriptor.in).getChannel().read(ByteBuffer.allocate(1));
                    } catch (IOException e) {
                        System.out.print(e);
                    }
                });
                reader.start();
                Thread.sleep(100);
                reader.interrupt();
            }
        }
    }
}

import java.net.*;
import java.nio.*;
import java.nio.charset.*;
import java.text.Normalizer;
import java.util.*;

/** Encodings, malformed input and normalisation. */
public class Charsets {
    static List<String> points(CharSequence s) {
        return s.codePoints().mapToObj(Integer::toHexString).toList();
    }

    public static void main(String[] args) {
        String text = "a\u00e9\u20ac\u0416\u65e5\ud83d\ude00";
        for (String name : List.of("ascii", "latin1", "utf8", "UTF-16", "UTF-16LE", "UTF-32", "cp1252", "KOI8-R", "Shift_JIS", "IBM037", "ISO-2022-JP")) {
            Charset charset = Charset.forName(name);
            byte[] bytes = text.getBytes(charset);
            System.out.println(charset + " " + HexFormat.of().formatHex(bytes) + " " + points(new String(bytes, charset)));
        }
        byte[] malformed = {'o', 'k', (byte) 0xc0, (byte) 0x80, (byte) 0xe2, (byte) 0x82};
        System.out.println(points(new String(malformed, StandardCharsets.UTF_8)));
        try {
            StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(malformed));
        } catch (CharacterCodingException e) {
            System.out.println(e);
        }
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer pending = ByteBuffer.allocate(4);
        CharBuffer decoded = CharBuffer.allocate(16);
        for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
            decoder.decode(pending.put(b).flip(), decoded, false);
            pending.compact();
        }
        System.out.println(decoded.flip().toString().equals(text) + " " + Charset.isSupported("no-such-charset"));
        System.out.println(points(Normalizer.normalize("\u00e9\ufb01", Normalizer.Form.NFKD)) + " " + Character.getName(0x20ac));
        String encoded = Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
        System.out.println(encoded + " " + Base64.getDecoder().decode(encoded).length + " " + URLEncoder.encode(text, StandardCharsets.UTF_8));
    }
}

import java.util.*;

/** Strings in both of their encodings, interning, concatenation and parsing. */
public class Strings {
    static String escape(String s) {
        StringBuilder out = new StringBuilder();
        for (char c : s.toCharArray()) out.append(c >= ' ' && c < 127 ? String.valueOf(c) : "{" + Integer.toHexString(c) + "}");
        return out.toString();
    }

    public static void main(String[] args) {
        // A NUL, a surrogate pair and a lone surrogate each have their own form in a class file.
        String[] samples = {"", "plain text", "stra\u00dfe \u00ff", "\u03a3\u03bf\u03c6\u03af\u03b1 e", "a\0b\ud83d\ude00e\ud800"};
        for (String s : samples) {
            System.out.println(escape(s.toUpperCase(Locale.ROOT)) + " " + escape(new StringBuilder(s).reverse().toString()) + " "
                + s.hashCode() + " " + s.length() + " " + s.codePointCount(0, s.length()) + " " + s.indexOf('e') + " "
                + s.lastIndexOf("t") + " " + escape(s.replace('e', '\u20ac')));
            for (String t : samples) System.out.print(s.compareTo(t) + " " + (s + t).indexOf(t) + " " + s.equalsIgnoreCase(t) + "; ");
            System.out.println();
        }
        String built = new StringBuilder("plain").append(' ').append("text").toString();
        String fresh = "fresh" + args.length;
        System.out.println((built == samples[1]) + " " + (built.intern() == samples[1]) + " " + (fresh.intern() == fresh));
        Object nothing = null;
        byte b = -3; char c = 'c'; long l = Long.MIN_VALUE; float f = 0.1f; double d = 1e-5;
        System.out.println(escape(b + c + "|" + b + c + l + f + d + nothing + true + "\1\2" + List.of(1)));
        System.out.println(Arrays.toString(" a,b,,c,, ".strip().split(",")) + String.join("-", "x", "y") + "ab".repeat(3));
        System.out.print("one\n  two\r\nthree".indent(2));
        StringBuffer buffer = new StringBuffer("hello world");
        buffer.insert(5, ',').replace(0, 1, "J").deleteCharAt(7).setCharAt(7, '\u0151');
        System.out.println(escape(buffer.toString()) + " " + new StringTokenizer("a b  c").countTokens());
        System.out.println(Integer.parseInt("-ff", 16) + " " + Long.toUnsignedString(-1, 36) + " " + Double.parseDouble("0x1.8p1")
            + " " + Float.parseFloat("1e-3") + " " + (0.1 + 0.2) + " " + 1e7 + " " + 100.0 / 3 + " " + Double.MIN_VALUE);
        System.out.println(Character.isLetter('\u4e2d') + " " + Character.getNumericValue('\u0667') + " " + Character.getType(0x1f600));
        System.out.println((Integer.valueOf(127) == Integer.valueOf(127)) + " " + Long.valueOf(1).equals(1));
        try {
            built.charAt(10);
        } catch (IndexOutOfBoundsException e) {
            System.out.println(e.getClass());
        }
    }
}

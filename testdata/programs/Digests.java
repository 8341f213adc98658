import java.security.*;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.*;

/** Message digests, a MAC, a cipher and SecureRandom. */
public class Digests {
    public static void main(String[] args) throws Exception {
        HexFormat hex = HexFormat.of();
        byte[] message = "The quick brown fox jumps over the lazy dog".repeat(9).getBytes();
        for (String name : List.of("MD5", "SHA-1", "SHA-256", "SHA-512", "SHA3-256")) {
            System.out.println(name + " " + hex.formatHex(MessageDigest.getInstance(name).digest(message)));
        }
        byte[] key = "sixteen byte key".getBytes();
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        System.out.println(hex.formatHex(mac.doFinal(message)));
        Cipher cipher = Cipher.getInstance("AES/CBC/PKCS5Padding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(new byte[16]));
        System.out.println(hex.formatHex(cipher.doFinal(message, 0, 20)) + " " + UUID.nameUUIDFromBytes(message));

        SecureRandom seeded = SecureRandom.getInstance("SHA1PRNG");
        seeded.setSeed(key);
        byte[] first = new byte[32], second = new byte[32];
        new SecureRandom().nextBytes(first);
        new SecureRandom().nextBytes(second);
        System.out.println(seeded.nextLong() + " " + Arrays.equals(first, second) + " " + UUID.randomUUID().version());
    }
}

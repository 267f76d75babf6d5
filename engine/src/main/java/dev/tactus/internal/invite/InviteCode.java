package dev.tactus.internal.invite;

import java.math.BigInteger;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * What a host tells its guests: the first 80 bits of the digest of its invite key, and 20 bits of their CRC-32. It is
 * written in Crockford's base 32 as five groups of four, such as {@code 7K3M-9QXD-2WPA-HT5R-B8NE}. Immutable.
 */
public final class InviteCode {
    /** The length of the id, by which a relay knows the invite. */
    public static final int ID_BYTES = 10;

    private static final String ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    private static final int SYMBOL_BITS = 5;
    private static final int SYMBOLS = 20;
    private static final int GROUP = 4;
    private static final int CHECK_BITS = 20;
    private static final int MAX_TEXT_LENGTH = 4096;
    /** Some scripts put no space between their own words and a code. */
    private static final Pattern WORD = Pattern.compile("[A-Z0-9]+|[\\p{L}\\p{N}&&[^A-Z0-9]]+");

    /** One word with a dot or colon inside it, as a domain, an IP address or a name with a port is. */
    private static final Pattern ADDRESS = Pattern.compile("\\S*[.:][\\p{L}\\p{N}]\\S*");

    private final byte[] id;

    private InviteCode(byte[] id) {
        this.id = id;
    }

    /** The code whose id is the first {@link #ID_BYTES} of these bytes. */
    public static InviteCode ofId(byte[] id) {
        return new InviteCode(Arrays.copyOf(id, ID_BYTES));
    }

    /**
     * The code in what a player typed or pasted, or empty if that is more likely an address. Case, spaces, punctuation
     * and words around the code do not matter. O is read as 0, and I and L as 1.
     *
     * @throws IllegalArgumentException if the text looks like a code with a mistake
     */
    public static Optional<InviteCode> find(String text) {
        List<String> words = words(text);
        Optional<InviteCode> code = search(words);
        if (code.isEmpty()
                && resemblesCode(words)
                && !ADDRESS.matcher(text.strip()).matches()) {
            int length = String.join("", words).length();
            throw new IllegalArgumentException("This invite code is mistyped: "
                    + (length == SYMBOLS || length > SYMBOLS + GROUP
                            ? "at least one character is wrong or out of place"
                            : "it has " + length + " letters and digits, and a code has " + SYMBOLS)
                    + ". Check it with the host. If it is a host's name, write it as HOST:PORT.");
        }
        return code;
    }

    /** Whether {@link #find} returns a code for this text. */
    public static boolean isValid(String text) {
        return search(words(text)).isPresent();
    }

    /** The bytes by which a relay knows the invite. */
    public byte[] id() {
        return id.clone();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof InviteCode code && Arrays.equals(id, code.id);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(id);
    }

    @Override
    public String toString() {
        BigInteger bits = new BigInteger(1, id).shiftLeft(CHECK_BITS).or(BigInteger.valueOf(check(id)));
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < SYMBOLS; i++) {
            int symbol = bits.shiftRight((SYMBOLS - 1 - i) * SYMBOL_BITS).intValue() & (ALPHABET.length() - 1);
            text.append(i > 0 && i % GROUP == 0 ? "-" : "").append(ALPHABET.charAt(symbol));
        }
        return text.toString();
    }

    private static List<String> words(String text) {
        if (text.length() > MAX_TEXT_LENGTH) {
            return List.of();
        }
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT);
        return WORD.matcher(plain).results().map(MatchResult::group).toList();
    }

    /** Tries each run of whole words. Other words pass the check once in a million times. */
    private static Optional<InviteCode> search(List<String> words) {
        for (int first = 0; first < words.size(); first++) {
            StringBuilder run = new StringBuilder();
            for (int i = first; i < words.size() && run.length() < SYMBOLS; i++) {
                run.append(words.get(i));
            }
            Optional<InviteCode> code = run.length() == SYMBOLS ? decode(run.toString()) : Optional.empty();
            if (code.isPresent()) {
                return code;
            }
        }
        return Optional.empty();
    }

    private static Optional<InviteCode> decode(String symbols) {
        BigInteger bits = BigInteger.ZERO;
        for (char symbol : symbols.replace('O', '0').replaceAll("[IL]", "1").toCharArray()) {
            if (ALPHABET.indexOf(symbol) < 0) {
                return Optional.empty();
            }
            bits = bits.shiftLeft(SYMBOL_BITS).or(BigInteger.valueOf(ALPHABET.indexOf(symbol)));
        }
        byte[] id = new byte[ID_BYTES];
        for (int i = 0; i < ID_BYTES; i++) {
            id[i] = bits.shiftRight(CHECK_BITS + (ID_BYTES - 1 - i) * Byte.SIZE).byteValue();
        }
        boolean holds = (bits.intValue() & ((1 << CHECK_BITS) - 1)) == check(id);
        return holds ? Optional.of(new InviteCode(id)) : Optional.empty();
    }

    /** Three groups of four, or about a code's length in a form that no host's name is likely to have. */
    private static boolean resemblesCode(List<String> words) {
        String all = String.join("", words);
        boolean hasCodeLength = Math.abs(all.length() - SYMBOLS) <= 2;
        boolean isOneJumble = words.size() == 1 && all.matches(".*[0-9][A-Z].*");
        boolean isSpeltOut = words.stream().allMatch(word -> word.length() <= GROUP + 1);
        return words.stream().filter(word -> word.length() == GROUP).count() >= 3
                || (hasCodeLength && (isOneJumble || isSpeltOut));
    }

    private static int check(byte[] id) {
        CRC32 crc = new CRC32();
        crc.update(id);
        return (int) crc.getValue() & ((1 << CHECK_BITS) - 1);
    }
}

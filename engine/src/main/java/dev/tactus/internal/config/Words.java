package dev.tactus.internal.config;

import static dev.tactus.internal.config.Quantities.require;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The value types that are words, names and lists. */
public final class Words {
    private static final Pattern FINGERPRINT = Pattern.compile("[0-9a-fA-F]{32}");
    private static final Pattern NAME_OR_IPV4 = Pattern.compile("[A-Za-z0-9._-]{1,253}");
    private static final Pattern IPV6 = Pattern.compile("([0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]{0,15}(%[\\w.-]{1,32})?");
    private static final Pattern LIST_SEPARATORS = Pattern.compile("[\\s,\\[\\]\"]+");
    private static final List<String> YES = List.of("true", "yes", "on");
    private static final List<String> NO = List.of("false", "no", "off");

    private Words() {}

    /** One constant of an enum, in any case. */
    public static <E extends Enum<E>> ValueType<E> choice(Class<E> type) {
        List<E> constants = List.of(type.getEnumConstants());
        return new ValueType<>(
                constants.stream().map(Words::word).collect(Collectors.joining(" or ")),
                written -> constants.stream()
                        .filter(constant ->
                                word(constant).equalsIgnoreCase(written.text().strip()))
                        .findFirst()
                        .orElseThrow(IllegalArgumentException::new),
                value -> value,
                Words::word);
    }

    /** Yes or no, as HOCON spells them. */
    public static ValueType<Boolean> flag() {
        return new ValueType<>(
                "true or false",
                written -> {
                    String word = written.text().strip().toLowerCase(Locale.ROOT);
                    require(YES.contains(word) || NO.contains(word));
                    return YES.contains(word);
                },
                value -> value,
                String::valueOf);
    }

    /** Any text of a bounded length. */
    public static ValueType<String> text(int minChars, int maxChars) {
        return new ValueType<>(
                "text of " + minChars + " to " + maxChars + " characters",
                Written::text,
                value -> {
                    int length = value.codePointCount(0, value.length());
                    require(length >= minChars && length <= maxChars);
                    return value;
                },
                value -> value);
    }

    /** Text that is never shown. No word stands for its absence, so that no typing slip can switch it off. */
    public static ValueType<Optional<String>> secret(int maxChars) {
        ValueType<String> text = text(1, maxChars);
        return new ValueType<>(
                text.allowed(),
                written -> Optional.of(written.text()),
                value -> value.map(text.checker()),
                value -> value.isPresent() ? "(hidden)" : "none");
    }

    /** A host name or an address, without a port. It is not looked up here. */
    public static ValueType<String> host() {
        return new ValueType<>(
                "an address or host name without a port",
                written -> written.text().strip(),
                value -> {
                    boolean bracketed = value.startsWith("[") && value.endsWith("]");
                    String bare = bracketed ? value.substring(1, value.length() - 1) : value;
                    require(NAME_OR_IPV4.matcher(value).matches()
                            || IPV6.matcher(bare).matches());
                    return bare;
                },
                value -> value);
    }

    /** A file's path. A relative one starts beside the file that names it, and {@code ~/} is the home directory. */
    public static ValueType<Path> path() {
        return new ValueType<>(
                "a file's path",
                written -> {
                    String text = written.text();
                    // In quotes, the backslashes of "C:\temp\new.key" turn into control characters.
                    require(!text.isBlank() && text.chars().noneMatch(Character::isISOControl));
                    return text.startsWith("~/")
                            ? Path.of(System.getProperty("user.home"), text.substring(2))
                            : written.directory().resolve(text);
                },
                value -> {
                    require(!value.toString().isBlank());
                    return value;
                },
                Path::toString);
    }

    /** A key's fingerprint, in lower case. */
    public static ValueType<String> fingerprint() {
        return new ValueType<>(
                "a fingerprint of 32 hex digits",
                written -> written.text().strip(),
                value -> {
                    require(FINGERPRINT.matcher(value).matches());
                    return value.toLowerCase(Locale.ROOT);
                },
                value -> value);
    }

    /** A list of fingerprints, or one text that has commas or spaces between them. */
    public static ValueType<List<String>> fingerprints(int maxCount) {
        return new ValueType<>(
                "a list of up to " + maxCount + " fingerprints of 32 hex digits",
                written -> written.shape() == Written.Shape.LIST
                        ? written.items().stream().map(String::strip).toList()
                        : Arrays.stream(LIST_SEPARATORS.split(written.text(), -1))
                                .filter(item -> !item.isEmpty())
                                .toList(),
                value -> {
                    if (value.size() > maxCount) {
                        throw new ValueType.Flaw("a list of " + value.size());
                    }
                    return value.stream().map(Words::listedFingerprint).toList();
                },
                List::toString);
    }

    private static String listedFingerprint(String item) {
        if (!FINGERPRINT.matcher(item).matches()) {
            throw new ValueType.Flaw("one with " + Written.of(item).describe());
        }
        return item.toLowerCase(Locale.ROOT);
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}

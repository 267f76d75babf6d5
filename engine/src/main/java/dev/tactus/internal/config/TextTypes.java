package dev.tactus.internal.config;

import static dev.tactus.internal.config.ValueType.require;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The value types that are words, names and lists. */
public final class TextTypes {
    private static final Pattern FINGERPRINT = Pattern.compile("[0-9a-fA-F]{32}");
    private static final Pattern LIST_ITEM = Pattern.compile("[^\\s,\\[\\]\"]+");
    /** Words that switch a file on or off without saying which. */
    private static final Pattern NOT_A_NAME = Pattern.compile("(?i)true|yes|on|enabled?|0|-");

    private static final List<String> YES = List.of("true", "yes", "on", "enabled", "1");
    private static final List<String> NO = List.of("false", "no", "off", "disabled", "0");

    private TextTypes() {}

    /** One constant of an enum, in any case and with any separators. */
    public static <E extends Enum<E>> ValueType<E> choice(Class<E> type) {
        List<E> constants = List.of(type.getEnumConstants());
        List<String> words = constants.stream().map(TextTypes::word).toList();
        return new ValueType<>(
                String.join(" or ", words),
                raw -> Spelling.match(raw.text().strip().toLowerCase(Locale.ROOT), words)
                        .map(word -> constants.get(words.indexOf(word)))
                        .orElseThrow(IllegalArgumentException::new),
                value -> value,
                TextTypes::word);
    }

    /** Yes or no, in any of the usual words. */
    public static ValueType<Boolean> flag() {
        return new ValueType<>(
                "true or false",
                raw -> {
                    String word = raw.text().strip().toLowerCase(Locale.ROOT);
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
                RawValue::text,
                value -> {
                    int length = value.codePointCount(0, value.length());
                    require(length >= minChars && length <= maxChars);
                    return value;
                },
                value -> value,
                true);
    }

    /** Text that is never shown. No word stands for its absence, so that no typing mistake can switch it off. */
    public static ValueType<Optional<String>> secret(int maxChars) {
        ValueType<String> text = text(1, maxChars);
        return new ValueType<>(
                text.allowed(),
                raw -> Optional.of(raw.text()),
                value -> value.map(text.checker()),
                value -> value.isPresent() ? "(hidden)" : "none",
                true);
    }

    /** A file's path. A relative one starts beside the file that names it, and {@code ~/} is the home directory. */
    public static ValueType<Path> path() {
        return new ValueType<>(
                "a file's path",
                raw -> {
                    String text = raw.text();
                    // In quotes, the backslashes of "C:\temp\new.key" turn into control characters.
                    require(!text.isBlank() && text.chars().noneMatch(Character::isISOControl));
                    if (NOT_A_NAME.matcher(text.strip()).matches()) {
                        throw new ValueType.BadPartException(
                                raw.describe() + " (a file of that name is written with ./ in front)");
                    }
                    return RawValue.path(raw.directory(), text);
                },
                value -> {
                    require(!value.toString().isBlank());
                    return value;
                },
                Path::toString,
                true);
    }

    /** A key's fingerprint, in lower case. */
    public static ValueType<String> fingerprint() {
        return new ValueType<>(
                "a fingerprint of 32 hex digits",
                raw -> raw.text().strip(),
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
                raw -> listItems(raw, LIST_ITEM),
                value -> {
                    if (value.size() > maxCount) {
                        throw new ValueType.BadPartException("a list of " + value.size());
                    }
                    return value.stream().map(TextTypes::listedFingerprint).toList();
                },
                List::toString);
    }

    /** The items of a list, or of one text that has commas or spaces between them. */
    static List<String> listItems(RawValue raw, Pattern item) {
        if (ValueType.meansNone(raw)) {
            return List.of();
        }
        List<String> texts = raw.shape() == RawValue.Shape.LIST ? raw.items() : List.of(raw.text());
        return texts.stream()
                .flatMap(text -> item.matcher(text).results())
                .map(MatchResult::group)
                .toList();
    }

    private static String listedFingerprint(String item) {
        if (!FINGERPRINT.matcher(item).matches()) {
            throw new ValueType.BadPartException("one with " + RawValue.of(item).describe());
        }
        return item.toLowerCase(Locale.ROOT);
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}

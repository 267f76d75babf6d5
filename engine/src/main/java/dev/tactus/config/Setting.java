package dev.tactus.config;

import dev.tactus.internal.config.NumberTypes;
import dev.tactus.internal.config.RawValue;
import dev.tactus.internal.config.TextTypes;
import dev.tactus.internal.config.ValueType;
import java.time.Duration;
import java.util.regex.Pattern;

/**
 * One key of the configuration. The engine's are the constants of {@link Settings}. A game makes its own with the
 * factories here, keeps them as constants too, and names them when it loads a file. Their keys start with {@code game.}
 * and have lower-case words between dots and hyphens.
 *
 * <p>Immutable, so any thread may use it, and equal only to itself. A factory throws {@link IllegalArgumentException} for
 * another form of key, or a default that is out of range.
 *
 * @param <T> the type of its value
 */
public final class Setting<T> {
    private static final Pattern GAME_KEY = Pattern.compile("game\\.[a-z0-9]+([.-][a-z0-9]+)*");

    private final String key;
    private final T defaultValue;
    private final ValueType<T> type;

    Setting(String key, T defaultValue, ValueType<T> type) {
        this.key = key;
        this.defaultValue = defaultValue;
        this.type = type;
    }

    /** A game's whole number from {@code min} to {@code max}. */
    public static Setting<Integer> ofInt(String key, int defaultValue, int min, int max) {
        return ofGame(key, defaultValue, NumberTypes.integer(min, max));
    }

    /** A game's decimal number from {@code min} to {@code max}, which a file writes with a point, as in {@code 9.81}. */
    public static Setting<Double> ofDouble(String key, double defaultValue, double min, double max) {
        return ofGame(key, defaultValue, NumberTypes.decimal(min, max));
    }

    /** A game's number of bytes, which a file can write as {@code 16MiB}. */
    public static Setting<Integer> ofSize(String key, int defaultBytes, int minBytes, int maxBytes) {
        return ofGame(key, defaultBytes, NumberTypes.size(minBytes, maxBytes));
    }

    /** A game's time, which a file writes with a unit, as in {@code 90s}. */
    public static Setting<Duration> ofDuration(String key, Duration defaultValue, Duration min, Duration max) {
        return ofGame(key, defaultValue, NumberTypes.duration(min, max));
    }

    /** A game's switch. */
    public static Setting<Boolean> ofBoolean(String key, boolean defaultValue) {
        return ofGame(key, defaultValue, TextTypes.flag());
    }

    /** A game's text of up to {@code maxChars} characters. It is shown like any other value, so it is no place for secrets. */
    public static Setting<String> ofText(String key, String defaultValue, int maxChars) {
        return ofGame(key, defaultValue, TextTypes.text(0, maxChars));
    }

    /** A game's choice among the constants of an enum, which a file writes in lower case and with hyphens. */
    public static <E extends Enum<E>> Setting<E> ofEnum(String key, E defaultValue) {
        return ofGame(key, defaultValue, TextTypes.choice(defaultValue.getDeclaringClass()));
    }

    private static <T> Setting<T> ofGame(String key, T defaultValue, ValueType<T> type) {
        if (!GAME_KEY.matcher(key).matches()) {
            throw new IllegalArgumentException("A game's key must look like game.map-size, not " + key);
        }
        Setting<T> setting = new Setting<>(key, defaultValue, type);
        setting.checked(defaultValue);
        return setting;
    }

    /** The name in a file. */
    public String key() {
        return key;
    }

    /** The value unless something sets another. */
    public T defaultValue() {
        return defaultValue;
    }

    /** The values that it takes, in words. */
    public String allowed() {
        return type.allowed();
    }

    @Override
    public String toString() {
        return key;
    }

    String show(T value) {
        return type.writer().apply(value);
    }

    boolean isFreeText() {
        return type.isFreeText();
    }

    T checked(T value) {
        try {
            return type.checker().apply(value);
        } catch (IllegalArgumentException e) {
            throw refusal("", RawValue.printable(show(value)), e);
        }
    }

    T read(RawValue raw, String origin) {
        try {
            return type.read(raw);
        } catch (IllegalArgumentException e) {
            if (raw.substituted()) {
                throw new SettingsException(
                        origin + ": " + key + " must be " + allowed() + ", which ${...} here is not.");
            }
            throw refusal(origin + ": ", raw.describe(), e);
        }
    }

    private SettingsException refusal(String where, String value, IllegalArgumentException why) {
        String found = why instanceof ValueType.BadPartException ? why.getMessage() : value;
        String ending = RawValue.isSecret(key) ? "." : ", not " + found + ".";
        return new SettingsException(where + key + " must be " + allowed() + ending);
    }
}

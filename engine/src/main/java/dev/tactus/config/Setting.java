package dev.tactus.config;

/**
 * One key of the configuration.
 *
 * @param <T> the type of its value
 */
public final class Setting<T> {
    private final String key;
    private final T defaultValue;

    Setting(String key, T defaultValue) {
        this.key = key;
        this.defaultValue = defaultValue;
    }

    /** The name in a file. */
    public String key() {
        return key;
    }

    /** The value unless something sets another. */
    public T defaultValue() {
        return defaultValue;
    }
}

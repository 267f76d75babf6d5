package dev.tactus.config;

/** A setting was refused. The message says where it came from and what is allowed, and never holds a password. */
public final class SettingsException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    SettingsException(String message) {
        super(message);
    }
}

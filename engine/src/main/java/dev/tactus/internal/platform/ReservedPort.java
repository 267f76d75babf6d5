package dev.tactus.internal.platform;

import dev.tactus.config.Settings;

/** A bound port on which a client's process may start a server later. One thread at a time uses it. */
public interface ReservedPort extends AutoCloseable {
    /** The UDP port. */
    int port();

    /**
     * Makes a server's platform, which takes the port over. It has threads of its own, and this call may take tens of
     * milliseconds. The settings {@code bind} and {@code port} are ignored.
     *
     * @throws java.io.UncheckedIOException with a plain message, if the platform cannot start
     */
    ServerPlatform open(Settings settings);

    /** Frees the port, unless {@link #open} has passed it on. */
    @Override
    void close();
}

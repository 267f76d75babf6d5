package dev.tactus.internal.platform;

import java.util.concurrent.atomic.AtomicBoolean;

/** A default key, which no other client of the same room is given until it is released or its process ends. */
public final class KeyLease {
    private final AtomicBoolean released = new AtomicBoolean();
    private final byte[] key;
    private final Runnable onRelease;

    /** A lease that runs {@code onRelease} once. */
    public KeyLease(byte[] key, Runnable onRelease) {
        this.key = key.clone();
        this.onRelease = onRelease;
    }

    /** A copy of the private key. */
    public byte[] key() {
        return key.clone();
    }

    /** Frees the key for the next client. Later calls do nothing. */
    public void release() {
        if (!released.getAndSet(true)) {
            onRelease.run();
        }
    }
}

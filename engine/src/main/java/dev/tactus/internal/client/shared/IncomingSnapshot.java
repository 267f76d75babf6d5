package dev.tactus.internal.client.shared;

import dev.tactus.internal.thread.ThreadSafe;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot on its way to the game. The network thread downloads it, a worker unpacks it, and the game's thread takes it.
 * In each stage only one of them changes it.
 */
@ThreadSafe
public final class IncomingSnapshot {
    private enum Stage {
        DOWNLOADING,
        ABANDONED,
        UNPACKING,
        READY,
        TAKEN
    }

    private final long tick;
    private volatile Stage stage = Stage.DOWNLOADING;
    private volatile double progress;

    /** Written before the stage turns ready, and read only after that. */
    private byte @Nullable [] state;

    public IncomingSnapshot(long tick) {
        this.tick = tick;
    }

    /** The tick after which the state was taken. */
    public long tick() {
        return tick;
    }

    /** The share of the bytes that has arrived. */
    public double progress() {
        return progress;
    }

    /** Whether every byte has arrived. */
    public boolean isDownloaded() {
        Stage current = stage;
        return current != Stage.DOWNLOADING && current != Stage.ABANDONED;
    }

    /** Whether the game can take it now. */
    public boolean isReady() {
        return stage == Stage.READY;
    }

    /** Whether the game has yet to take it, now or once it is ready. */
    public boolean isPending() {
        Stage current = stage;
        return current != Stage.ABANDONED && current != Stage.TAKEN;
    }

    public void setProgress(double value) {
        progress = value;
    }

    /** The network thread gives up the download, unless that is complete. */
    public void abandon() {
        if (stage == Stage.DOWNLOADING) {
            stage = Stage.ABANDONED;
        }
    }

    /** The network thread has every byte, and is about to hand them to a worker. */
    public void onDownloaded() {
        stage = Stage.UNPACKING;
    }

    public void onUnpacked(byte[] bytes) {
        state = bytes;
        stage = Stage.READY;
    }

    /** Gives the game's thread the state of a snapshot that is ready, and keeps no reference to it. */
    public byte[] take() {
        byte[] bytes = Objects.requireNonNull(state);
        state = null;
        stage = Stage.TAKEN;
        return bytes;
    }
}

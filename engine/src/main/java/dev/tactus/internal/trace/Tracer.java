package dev.tactus.internal.trace;

import dev.tactus.config.Settings;
import dev.tactus.internal.file.SerialExecutor;
import dev.tactus.internal.filecodec.Side;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.platform.Platform;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One peer's tracing, which does nothing without {@code trace.file}. It watches links, so it changes no byte on the
 * wire, and sees neither the handshake before a link nor a datagram that the link rejects.
 */
public final class Tracer {
    private static final int SERVER_RING_BYTES = 8 << 20;
    private static final int CLIENT_RING_BYTES = 2 << 20;

    private @Nullable TraceQueue queue;

    /** Starts the file, if the settings name one. Call it before the platform starts. */
    public void open(
            Platform platform, Settings settings, Side side, String gameId, Consumer<UncheckedIOException> onError) {
        settings.get(Settings.TRACE_FILE).ifPresent(name -> {
            TraceFile file = new TraceFile(name, settings.get(Settings.TRACE_MAX_SIZE), onError);
            SerialExecutor fileWork = new SerialExecutor(platform.slowWork());
            fileWork.execute(() -> file.begin(side, gameId));
            int ringBytes = side == Side.SERVER ? SERVER_RING_BYTES : CLIENT_RING_BYTES;
            queue = new TraceQueue(ringBytes, file, fileWork, platform::nowNs);
        });
    }

    /** Records a new link. */
    public void watch(Link link, Link.Role role) {
        if (queue != null) {
            link.setObserver(queue.observer(role));
        }
    }

    /** Finishes the file on the caller's thread, once the platform has closed. */
    public void close() {
        if (queue != null) {
            queue.close();
        }
    }
}

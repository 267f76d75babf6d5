package dev.tactus.internal.path;

import dev.tactus.internal.platform.Platform;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The addresses that one end offers to the other. A worker lists the local ones, since the system may be slow at that. */
final class OwnAddresses {
    private static final long SCAN_GAP_NS = 1_000_000_000L;

    private final AtomicBoolean isScanning = new AtomicBoolean();
    private final Platform platform;
    private volatile List<InetSocketAddress> local = List.of();
    private boolean hasScanned;
    private long scannedNs;

    OwnAddresses(Platform platform) {
        this.platform = platform;
    }

    /** Lists the local addresses again soon, unless that was done in the last second. */
    void scan(long nowNs) {
        if ((!hasScanned || nowNs - scannedNs >= SCAN_GAP_NS) && isScanning.compareAndSet(false, true)) {
            hasScanned = true;
            scannedNs = nowNs;
            platform.slowWork().execute(() -> {
                local = platform.socket().localAddresses();
                isScanning.set(false);
            });
        }
    }

    /** The address that the relay saw, and then the local ones as of the last scan. */
    List<InetSocketAddress> with(@Nullable InetSocketAddress observed) {
        return Stream.concat(Stream.ofNullable(observed), local.stream())
                .distinct()
                .toList();
    }
}

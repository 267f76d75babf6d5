package dev.tactus.internal.platform;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;

/** Who listens for which {@link ExtensionFrame}s on one socket. Not thread-safe. */
public final class DatagramHandlers {
    private record Entry(ExtensionFrame kind, DatagramHandler handler) {}

    private final List<Entry> entries = new ArrayList<>();

    /** As {@link PlainSocket#listen}. */
    public Runnable add(ExtensionFrame kind, DatagramHandler handler) {
        Entry entry = new Entry(kind, handler);
        entries.add(entry);
        return () -> entries.remove(entry);
    }

    /** Offers a datagram to the handlers of its kind in turn, and returns whether one took it. */
    public boolean deliver(
            ExtensionFrame kind, DirectBuffer datagram, int offset, int length, InetSocketAddress source, long nowNs) {
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            if (entry.kind() == kind && entry.handler().onDatagram(datagram, offset, length, source, nowNs)) {
                return true;
            }
        }
        return false;
    }
}

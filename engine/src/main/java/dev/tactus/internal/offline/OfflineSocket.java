package dev.tactus.internal.offline;

import dev.tactus.internal.platform.AddressLookup;
import dev.tactus.internal.platform.DatagramHandler;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.platform.PlainSocket;
import java.net.InetSocketAddress;
import java.util.List;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The socket of an offline peer, which sends nothing, gets nothing and knows no name. */
final class OfflineSocket implements PlainSocket, AddressLookup {
    @Override
    public boolean send(DirectBuffer datagram, int offset, int length, InetSocketAddress to) {
        return false;
    }

    @Override
    public Runnable listen(ExtensionFrame kind, DatagramHandler handler) {
        return () -> {};
    }

    @Override
    public List<InetSocketAddress> localAddresses() {
        return List.of();
    }

    @Override
    public AddressLookup lookUp(String hostAndPort) {
        return this;
    }

    @Override
    public void refresh(Runnable onDone) {}

    @Override
    public @Nullable InetSocketAddress next() {
        return null;
    }

    @Override
    public String problem() {
        return "the match is offline";
    }
}

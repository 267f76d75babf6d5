package dev.tactus.internal.simnet;

import dev.tactus.internal.platform.AddressLookup;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.platform.RemoteServer;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;

/** A server that a simulated machine dials. */
final class SimulatedRemoteServer implements RemoteServer {
    final SimulatedPlatform platform;

    private final List<ClientEndpoint> channels = new ArrayList<>();
    private final String name;
    private final AddressLookup lookup;

    SimulatedRemoteServer(SimulatedPlatform platform, String addressOrCode) {
        this.platform = platform;
        name = addressOrCode;
        lookup = SimulatedAddresses.lookUp(addressOrCode);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Channel dial(Lane lane, Receiver receiver) {
        ClientEndpoint end = new SimulatedChannel(this, lane).clientEnd;
        channels.add(end);
        end.dial(receiver);
        return end;
    }

    @Override
    public String problem() {
        return lookup.problem();
    }

    @Override
    public boolean isRelayed() {
        return false;
    }

    @Override
    public void close() {
        List.copyOf(channels).forEach(ClientEndpoint::close);
    }

    void send(DirectBuffer frame, int length) {
        InetSocketAddress address = lookup.next();
        if (address != null) {
            platform.socket.send(frame, 0, length, address);
        }
    }

    void onSecured(int channelId, ChannelKey key) {}

    void onClosed(ClientEndpoint end) {
        channels.remove(end);
    }
}

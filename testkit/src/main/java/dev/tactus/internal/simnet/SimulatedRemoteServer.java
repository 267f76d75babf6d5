package dev.tactus.internal.simnet;

import dev.tactus.config.Settings;
import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.path.GuestPaths;
import dev.tactus.internal.platform.AddressLookup;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.InviteHolder;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.platform.RemoteServer;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A server that a simulated machine dials, at an address or over the same {@link GuestPaths} as on UDP. */
final class SimulatedRemoteServer implements RemoteServer {
    final SimulatedPlatform platform;

    private final List<ClientEndpoint> channels = new ArrayList<>();
    private final String name;

    // Exactly one of these is set.
    private final @Nullable AddressLookup lookup;
    private final @Nullable GuestPaths paths;

    SimulatedRemoteServer(SimulatedPlatform platform, String addressOrCode, Settings settings) {
        this.platform = platform;
        InviteCode code = GuestPaths.codeIn(addressOrCode, settings).orElse(null);
        name = code == null ? addressOrCode : code.toString();
        lookup = code == null ? SimulatedAddresses.lookUp(addressOrCode) : null;
        paths = code == null ? null : new GuestPaths(platform, settings, code, this::onRelayed);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Channel dial(Lane lane, Receiver receiver) {
        ClientEndpoint end = new SimulatedChannel(this, lane).clientEnd;
        channels.add(end);
        end.dial(receiver, lookup == null ? null : lookup.next(), paths == null ? null : paths.open(lane));
        return end;
    }

    @Override
    public String problem() {
        return paths == null ? Objects.requireNonNull(lookup).problem() : paths.problem();
    }

    @Override
    public boolean isRelayed() {
        return paths != null && paths.isRelayed();
    }

    @Override
    public Optional<InviteHolder> holder() {
        return paths == null ? Optional.empty() : paths.holder();
    }

    @Override
    public boolean isRefused() {
        return paths != null && paths.isRefused();
    }

    @Override
    public void close() {
        List.copyOf(channels).forEach(ClientEndpoint::close);
        if (paths != null) {
            paths.close();
        }
        platform.remoteServers.remove(this);
    }

    void work(long nowNs) {
        if (paths != null) {
            paths.work(nowNs);
            channels.forEach(ClientEndpoint::beginIfReady);
        }
    }

    long deadlineNs() {
        return paths == null ? Agent.NEVER : paths.deadlineNs();
    }

    void onClosed(ClientEndpoint end) {
        channels.remove(end);
    }

    private boolean onRelayed(DirectBuffer frame, int offset, int length, InetSocketAddress source, long nowNs) {
        SimulatedChannel.receive(platform, frame, offset, length, source, nowNs);
        return true;
    }
}

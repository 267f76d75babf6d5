package dev.tactus.internal.trace;

import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.PacketBuffers;
import dev.tactus.internal.link.Sideband;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.thread.OwnedBy;

/** Makes the links of one peer, which share their packet buffers and the peer's trace. */
@OwnedBy(OwnedBy.Role.NETWORK)
public final class LinkFactory {
    private final PacketBuffers buffers;
    private final Tracer tracer;
    private final boolean client;
    private final long firstPacket;

    private LinkFactory(Counters counters, Tracer tracer, boolean client, long firstPacket) {
        buffers = new PacketBuffers(counters);
        this.tracer = tracer;
        this.client = client;
        this.firstPacket = firstPacket;
    }

    public static LinkFactory ofClient(Counters counters, Tracer tracer, long firstPacket) {
        return new LinkFactory(counters, tracer, true, firstPacket);
    }

    public static LinkFactory ofServer(Counters counters, Tracer tracer, long firstPacket) {
        return new LinkFactory(counters, tracer, false, firstPacket);
    }

    public Link open(Channel channel, Lane lane, PacketCipher cipher, Sideband sideband, long nowNs) {
        Link.Role role = new Link.Role(lane, client, firstPacket);
        Link link = new Link(channel, cipher, role, sideband, buffers, nowNs);
        tracer.watch(link, role);
        return link;
    }
}

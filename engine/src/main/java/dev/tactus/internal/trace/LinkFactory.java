package dev.tactus.internal.server.connection;

import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.PacketBuffers;
import dev.tactus.internal.link.Sideband;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.trace.Tracer;

/** Makes the server's links, which share their packet buffers and the trace. */
public final class LinkFactory {
    private final PacketBuffers buffers;
    private final Tracer tracer;
    private final long firstPacket;

    public LinkFactory(Counters counters, Tracer tracer, long firstPacket) {
        buffers = new PacketBuffers(counters);
        this.tracer = tracer;
        this.firstPacket = firstPacket;
    }

    Link open(Channel channel, PacketCipher cipher, Lane lane, Sideband sideband, long nowNs) {
        Link.Role role = new Link.Role(lane, false, firstPacket);
        Link link = new Link(channel, cipher, role, sideband, buffers, nowNs);
        tracer.watch(link, role);
        return link;
    }
}

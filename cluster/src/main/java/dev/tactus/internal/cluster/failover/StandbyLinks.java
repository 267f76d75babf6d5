package dev.tactus.internal.cluster.failover;

import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.replication.StandbyLink;
import dev.tactus.internal.link.PacketBuffers;
import dev.tactus.internal.server.extension.ServerContext;
import java.util.HashMap;
import java.util.Map;

/** A primary's links, one to each server that is a standby of any of its rooms. */
final class StandbyLinks {
    private final Map<ServerId, StandbyLink> links = new HashMap<>();
    private final ServerContext server;
    private final PacketBuffers buffers;
    private final ServerId self;
    private long attempts;

    StandbyLinks(ServerContext server, PacketBuffers buffers, ServerId self) {
        this.server = server;
        this.buffers = buffers;
        this.self = self;
    }

    /** The link to a server, which is dialled if there is none. */
    StandbyLink to(ServerId standby, long nowNs) {
        links.values().removeIf(StandbyLink::isClosed);
        return links.computeIfAbsent(standby, id -> new StandbyLink(server, buffers, self, id, nowNs));
    }

    /** A number that is higher than any that it has given. */
    long nextAttempt() {
        return ++attempts;
    }
}

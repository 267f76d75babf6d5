package dev.tactus.internal.cluster.node;

import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.platform.RemoteServer;
import dev.tactus.internal.platform.ServerPlatform;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.agrona.DirectBuffer;

/**
 * Tells whether a server that a room's record names is still there. A lease that has run out does not prove that it is
 * gone: it may have lost only etcd, and play on. So a server that is not listed is dialled.
 */
final class ServerLiveness {
    enum Presence {
        ALIVE,
        GONE,
        /** It is being dialled. */
        UNKNOWN
    }

    private static final long DIAL_NS = 1_500_000_000L;

    /** A server that is asked about is dialled this often. The last answer holds meanwhile. */
    private static final long AGAIN_NS = 2_000_000_000L;

    private static final long KEEP_NS = 3_000_000_000L;

    /** A server whose address another has taken gets this long to list itself again. */
    private static final long OBJECTION_NS = 1_000_000_000L;

    private final Map<ServerId, Dial> dials = new LinkedHashMap<>();
    private final Map<ServerId, Long> replacedNs = new HashMap<>();
    private final ClusterRecords records;
    private final ServerPlatform platform;

    ServerLiveness(ClusterRecords records, ServerPlatform platform) {
        this.records = records;
        this.platform = platform;
    }

    Presence of(ServerId server, long nowNs) {
        if (server.equals(records.self()) || records.server(server) != null) {
            return Presence.ALIVE;
        } else if (server.address().equals(records.self().address())
                || records.mirror().serverAt(server.address()) != null) {
            return nowNs - replacedNs.computeIfAbsent(server, id -> nowNs) >= OBJECTION_NS
                    ? Presence.GONE
                    : Presence.UNKNOWN;
        }
        Dial dial = dials.get(server);
        if (dial == null || (dial.isOver && nowNs - dial.startNs >= AGAIN_NS)) {
            dial = new Dial(platform.locate(server.address()), dial == null ? Presence.UNKNOWN : dial.presence, nowNs);
            dials.put(server, dial);
        }
        return dial.presence;
    }

    void work(long nowNs) {
        replacedNs
                .entrySet()
                .removeIf(entry -> records.server(entry.getKey()) != null || nowNs - entry.getValue() >= KEEP_NS);
        dials.values().forEach(dial -> dial.work(nowNs));
        dials.values().removeIf(dial -> nowNs - dial.startNs >= KEEP_NS);
    }

    /** A channel that opens is all the proof that is needed, so nothing is sent on it. */
    private static final class Dial implements Receiver {
        final long startNs;
        private final RemoteServer remote;
        private final Channel channel;
        Presence presence;
        private boolean isOver;

        Dial(RemoteServer remote, Presence before, long nowNs) {
            presence = before;
            this.remote = remote;
            startNs = nowNs;
            channel = remote.dial(Lane.MAIN, this);
        }

        void work(long nowNs) {
            if (!isOver && (channel.isOpen() || nowNs - startNs >= DIAL_NS)) {
                presence = channel.isOpen() ? Presence.ALIVE : Presence.GONE;
                isOver = true;
                remote.close();
            }
        }

        @Override
        public void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {}

        @Override
        public void onClosed(long nowNs) {}
    }
}

package dev.tactus.internal.cluster.failover;

import dev.tactus.internal.cluster.record.ClusterRecords;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.record.ServerRecord;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.session.ClientSession;
import dev.tactus.internal.wire.Fallbacks;
import dev.tactus.internal.wire.Redirect;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;

/** Tells a room's clients where to turn if this server fails them. */
final class ClientDirections {
    private final ExpandableArrayBuffer draft = new ExpandableArrayBuffer();
    private final HostedRoom room;
    private final ClusterRecords records;
    private @Nullable ServerId standby;

    ClientDirections(HostedRoom room, ClusterRecords records) {
        this.room = room;
        this.records = records;
    }

    /** Tells everybody, unless they know. */
    void setStandby(@Nullable ServerId value) {
        if (!Objects.equals(standby, value)) {
            standby = value;
            sendToAll(fallbacks().encode(draft));
        }
    }

    /** Tells a client that has just been welcomed. */
    void tell(ClientSession client) {
        client.send(draft, fallbacks().encode(draft));
    }

    /** Has everybody log in at another server, and play on here until that welcomes them. */
    void sendAhead(ServerId target) {
        sendToAll(new Redirect(target.address()).encode(draft));
    }

    void sendAhead(ClientSession client, ServerId target) {
        client.send(draft, new Redirect(target.address()).encode(draft));
    }

    private Fallbacks fallbacks() {
        List<String> others = records.mirror().servers().stream()
                .filter(server -> !server.id().equals(records.self()))
                .sorted(Comparator.comparing(ServerRecord::draining))
                .map(server -> server.id().address())
                .toList();
        return new Fallbacks(standby == null ? "" : standby.address(), others);
    }

    private void sendToAll(int length) {
        room.sessions().clients().forEach(client -> client.send(draft, length));
    }
}

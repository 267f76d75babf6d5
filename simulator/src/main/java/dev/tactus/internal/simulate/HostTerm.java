package dev.tactus.internal.simulate;

import dev.tactus.internal.simnet.Node;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One server of a match whose host can change: the first, or one that a client has started. */
final class HostTerm {
    final Node node;

    /** The client that has started it. The first host has none. */
    final @Nullable RandomClient owner;

    final long startNs;

    /** Null until its owner has logged in at it, since only then does {@code Client.server} give it. */
    @Nullable
    Server<DigestWorld> server;

    /** Null until the server has opened it. */
    @Nullable
    Room room;

    /** Whether it has been killed, told to close, or superseded. */
    boolean isOver;

    HostTerm(Node node, @Nullable RandomClient owner, long startNs) {
        this.node = node;
        this.owner = owner;
        this.startNs = startNs;
    }

    boolean isHosting() {
        return !isOver && (owner == null || owner.isActive()) && (room == null || room.phase() != Room.Phase.CLOSED);
    }

    /** Whether this is the server that a client plays on, or did last. */
    boolean isServerOf(RandomClient peer) {
        return server != null && peer.client.serverFingerprint().equals(Optional.of(server.fingerprint()));
    }

    String name() {
        return owner == null ? "the first host" : owner.tracker.name;
    }
}

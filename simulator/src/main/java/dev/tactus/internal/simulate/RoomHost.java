package dev.tactus.internal.simulate;

import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Node;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The servers that host one room of a run, and the faults that are particular to them. */
interface RoomHost {
    /** The servers that run now. */
    List<Server<DigestWorld>> servers();

    /** The room on each of those that takes it for its own. There is none while it is down, and several in a split. */
    List<Room> rooms();

    /** The machine of the server that has the room, or had it last. */
    Node node();

    /** The room as its newest server has it. */
    default Optional<Room> room() {
        return rooms().stream().reduce((older, newer) -> newer);
    }

    /** Tells a new client's machine whom to dial, and returns the client's options. */
    ClientOptions prepare(ClientNode node, ClientOptions options);

    /** A client is about to start a server. Returns that server's listener. */
    default ServerListener<DigestWorld> onSuccession(RandomClient peer) {
        throw new IllegalStateException(peer.tracker.name + " takes over a match without migration");
    }

    /** Begins a fault of the servers that lasts for about so long, and returns whether it happened. */
    boolean inject(Fault fault, Duration length);

    /** Whether the faults so far excuse a client that has closed with this status. */
    default boolean excuses(RandomClient peer, Status status) {
        return false;
    }

    /** Whether a server may have gone on from an earlier tick than some client had. */
    default boolean mayHaveUndoneTicks() {
        return false;
    }

    /** Checks what must hold at any time. */
    default void checkInvariants() {}

    /** Whether the faults have ended the match, so that there is nothing to converge on. */
    default boolean isMatchLost() {
        return false;
    }

    /** What the servers have yet to do after the faults, or the empty string. */
    default String whatIsUnsettled() {
        return "";
    }

    /** Closes the servers, once the clients have closed. */
    void close();

    /** Releases the files that servers still hold, however the run has ended. */
    default void release() {}
}

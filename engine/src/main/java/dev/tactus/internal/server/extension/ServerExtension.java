package dev.tactus.internal.server.extension;

import dev.tactus.internal.relay.HostRegistration;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.server.admission.LoginHooks;
import dev.tactus.internal.server.room.RoomHooks;
import java.util.Optional;

/** A part that is added to a server. Its methods run on the network thread unless they say otherwise, on the server's clock. */
public interface ServerExtension extends RoomHooks, LoginHooks {
    /** The first call, on the thread that starts the server, before the network thread runs. */
    default void start(ServerContext server) {}

    /** The server's key, if it is not the one that its settings name. It is asked before {@link #start}. */
    default Optional<Identity> identity() {
        return Optional.empty();
    }

    /** Whether the server opens its main room as it starts. If not, an extension opens it or takes it over. */
    default boolean opensMainRoom() {
        return true;
    }

    /** An invite that a successor has claimed, which the server holds in place of its own. It is asked before the start. */
    default Optional<HostRegistration> claimedInvite() {
        return Optional.empty();
    }

    /** Does what is due, once in each cycle, and returns when to call again at the latest. */
    default long work(long nowNs) {
        return Long.MAX_VALUE;
    }

    /** The host has changed a ban. It is called on the host's thread. */
    default void onBan(String fingerprint, boolean banned) {}

    /** The server is closing, and its rooms are about to stop. */
    default void onStopping(long nowNs) {}

    /** Whether a closing server need not wait for it. The server waits a second at most. */
    default boolean isFinished() {
        return true;
    }
}

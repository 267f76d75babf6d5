package dev.tactus.internal.client.network;

import dev.tactus.game.Reason;
import dev.tactus.internal.client.shared.Welcome;

/** What the parts of a connection report to the client's agent, which outlives connections. */
interface ConnectionEvents {
    /** The server has admitted the client to a match. */
    void onWelcome(Welcome welcome);

    /** The server has sent something that the protocol does not allow. */
    void onMalformed(String what, long nowNs);

    /** Ends the client, once the server has its last inputs and its goodbye. It does nothing if the client has ended. */
    void leave(Reason reason, String message, long nowNs);

    /** Ends the client without a goodbye. If it has ended already, the first reason stands. */
    void end(Reason reason, String message);
}

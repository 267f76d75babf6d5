package dev.tactus.internal.client.network;

import dev.tactus.game.Reason;
import dev.tactus.internal.client.shared.Welcome;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import org.agrona.DirectBuffer;

/** What the parts of a connection report to the client's contact with that server, which outlives connections. */
interface ConnectionEvents {
    /** The server has admitted the client to a match. Returns whether the client takes that up. */
    boolean onWelcome(Welcome welcome, long nowNs);

    /** The server has said something about other servers. It throws if the message is unknown or malformed. */
    void onMessage(DirectBuffer message, MessageHeaderDecoder header, long nowNs);

    /** The server has sent something that the protocol does not allow. */
    void onMalformed(String what, long nowNs);

    /** The client cannot go on with this server, and owes it a goodbye. */
    void leave(Reason reason, String message, long nowNs);

    /** The client cannot go on with this server, and owes it no goodbye. */
    void end(Reason reason, String message);
}

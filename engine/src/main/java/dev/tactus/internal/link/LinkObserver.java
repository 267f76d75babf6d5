package dev.tactus.internal.link;

import org.agrona.DirectBuffer;

/** Sees what a link carries, unencrypted, on the network thread. The bytes are valid during the call. */
public interface LinkObserver {
    /** A packet went out, or one came that was new and authentic. */
    void onPacket(boolean sent, long number, DirectBuffer plain, int length);

    /** A control message was queued, or has come whole. */
    void onMessage(boolean sent, DirectBuffer message, int length);
}

package dev.tactus.internal.platform;

import org.agrona.DirectBuffer;

/** The ways to a server besides its own address: a relay, and holes punched in a NAT. The platform runs them. */
public interface ServerPaths {
    /** Takes the datagrams of channels that came through a relay. */
    @FunctionalInterface
    interface Gate {
        /** The bytes are valid during the call. */
        void onRelayed(DirectBuffer datagram, int offset, int length, RelayedAddress source, long nowNs);
    }

    /** Comes before the other calls. */
    void attach(Gate gate);

    /** Does whatever is due. More calls do no harm. */
    void work(long nowNs);

    /** When work is next due, or {@link Agent#NEVER}. */
    long deadlineNs();

    /** The engine has admitted the main channel with this id. */
    void onAdmitted(int channelId, ChannelKey key);

    /** The main channel with this id has closed, admitted or not. */
    void onClosed(int channelId);

    /** The server has closed its channels for good, and its socket still sends. */
    void close();
}

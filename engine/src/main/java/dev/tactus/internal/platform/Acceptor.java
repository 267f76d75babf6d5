package dev.tactus.internal.platform;

/** Takes the channels that clients open, on the network thread. */
@FunctionalInterface
public interface Acceptor {
    /** A client opened a channel. The direction from server to client may not be open yet. */
    Receiver accept(Channel channel, Lane lane, long nowNs);
}

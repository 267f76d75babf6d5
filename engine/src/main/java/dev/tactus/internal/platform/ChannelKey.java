package dev.tactus.internal.platform;

/** Makes the tags with which a channel authenticates its own frames, such as the one that closes it. */
public interface ChannelKey {
    /** The width of a value that can be tagged. */
    int VALUE_BITS = 47;

    /** The tag that this end puts on a value. Only the two ends can compute it. It does not allocate. */
    long ownTag(long value);

    /** The tag that the peer puts on a value. */
    long peerTag(long value);
}

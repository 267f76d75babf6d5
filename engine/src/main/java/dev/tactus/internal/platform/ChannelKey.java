package dev.tactus.internal.platform;

/** Makes the tags with which a channel authenticates its own frames, such as the one that closes it, and seals what it says beside its link. */
public interface ChannelKey {
    /** The width of a value that can be tagged. */
    int VALUE_BITS = 47;

    /** The tag that this end puts on a value. Only the two ends can compute it. It does not allocate. */
    long ownTag(long value);

    /** The tag that the peer puts on a value. */
    long peerTag(long value);

    /** Keys of their own for another use of the same key exchange. Each lane is used once. */
    ChannelKey lane(int lane);

    /** Encrypts the start of an array into another, and returns the length with the tag. No number may be used twice. */
    int seal(long number, long position, byte[] plain, int length, byte[] sealed, int offset);

    /** Decrypts into the start of another array, and returns the length, or -1 if the bytes are not authentic. */
    int open(long number, long position, byte[] sealed, int offset, int length, byte[] plain);
}

package dev.tactus.internal.path;

import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.secure.PacketCipher;

/** Seals the path messages of one main channel under keys of their own, and opens each of the peer's once. */
final class PathKey {
    /** No link takes this lane. */
    private static final int LANE = PacketCipher.MAX_LANE + 1;

    /** The cipher's nonce holds no more of a number. */
    private static final long MAX_NUMBER = (1L << 48) - 1;

    final int channelId;

    private final ChannelKey cipher;
    private long sent;
    private long newest;

    /** Bit n says that the message n before the newest has come. */
    private long seen = 1;

    PathKey(int channelId, ChannelKey channelKey) {
        this.channelId = channelId;
        cipher = channelKey.lane(LANE);
    }

    /** Returns the message's number. */
    long seal(byte[] plain, int length, byte[] sealed, int offset) {
        cipher.seal(++sent, 0, plain, length, sealed, offset);
        return sent;
    }

    boolean open(long number, byte[] sealed, int length, byte[] plain) {
        long age = newest - number;
        boolean isNew = number > 0 && number <= MAX_NUMBER && age < Long.SIZE && (age < 0 || (seen & 1L << age) == 0);
        if (!isNew || cipher.open(number, 0, sealed, 0, length, plain) < 0) {
            return false;
        }
        if (age < 0) {
            seen = -age < Long.SIZE ? seen << -age : 0;
            newest = number;
        }
        seen |= 1L << (newest - number);
        return true;
    }
}

package dev.tactus.internal.signal;

import static dev.tactus.internal.wire.MalformedException.require;
import static dev.tactus.internal.wire.TickMath.SECOND_NS;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.SignalsDecoder;
import dev.tactus.internal.codec.SignalsEncoder;
import dev.tactus.internal.link.SignalFrames;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * One end's signals on one link. It sends each signal in view whose newest value the peer lacks, a limited number of times
 * a second. After a loss it sends what is newest by then.
 */
public final class SignalExchange implements SignalFrames {
    /** The end of the link that this works for. */
    public interface Endpoint {
        /** Whether the peer is to have a player's signal. */
        boolean shows(int player);

        /** A number that grows after an answer of {@link #shows} has changed. */
        long changes();

        /** The peer has sent a newer signal, valid during the call. */
        void onSignal(int player, DirectBuffer value);
    }

    /** The most that signals take of one packet. Those left over go first in the next. */
    private static final int FRAME_BYTES = 512;

    private static final int HEADER_BYTES =
            MessageHeaderEncoder.ENCODED_LENGTH + SignalsEncoder.PlayersEncoder.HEADER_SIZE;
    private static final int ENTRY_BYTES =
            SignalsEncoder.PlayersEncoder.sbeBlockLength() + SignalsEncoder.PlayersEncoder.valueHeaderLength();

    /** In place of the sent version after a loss, when it is not known which version the peer has. */
    private static final long UNKNOWN = -1;

    private final MessageHeaderEncoder headerOut = new MessageHeaderEncoder();
    private final MessageHeaderDecoder headerIn = new MessageHeaderDecoder();
    private final SignalsEncoder out = new SignalsEncoder();
    private final SignalsDecoder in = new SignalsDecoder();
    private final byte[] value = new byte[Limits.SIGNAL_BYTES];
    private final UnsafeBuffer received = new UnsafeBuffer(value);
    private final SignalTable table;
    private final Endpoint endpoint;
    private final int peerPlayers;
    private final long intervalNs;
    private long[] sentVersions = new long[0];
    private long[] sentPackets = new long[0];
    private long[] receivedPackets = new long[0];
    private long seenChanges;
    private boolean hasUnsent;
    private int next;
    private long readyNs;

    /**
     * An exchange whose peer has no signals yet.
     *
     * @param peerPlayers the peer may send signals only for players below this
     * @param rate how often a second it sends at most
     */
    public SignalExchange(SignalTable table, Endpoint endpoint, int peerPlayers, int rate) {
        this.table = table;
        this.endpoint = endpoint;
        this.peerPlayers = peerPlayers;
        intervalNs = SECOND_NS / rate;
    }

    @Override
    public long dueNs(boolean congested, long nowNs) {
        long dueNs = congested ? readyNs + SECOND_NS : readyNs;
        if (hasUnsent) {
            return dueNs;
        }
        long changes = table.changes() + endpoint.changes();
        if (changes == seenChanges) {
            return Long.MAX_VALUE;
        }
        if (nowNs < dueNs) {
            return dueNs;
        }
        seenChanges = changes;
        hasUnsent = hasChanges();
        if (!hasUnsent) {
            startInterval(nowNs);
        }
        return hasUnsent ? dueNs : Long.MAX_VALUE;
    }

    @Override
    public int write(MutableDirectBuffer packet, int offset, int limit, long number, long nowNs) {
        startInterval(nowNs);
        int end = Math.min(limit, offset + FRAME_BYTES);
        if (end - offset < HEADER_BYTES) {
            return offset;
        }
        SignalsEncoder.PlayersEncoder players =
                out.wrapAndApplyHeader(packet, offset, headerOut).playersCount(FRAME_BYTES);
        int left = growTables();
        for (; left > 0 && add(players, end, number); left--) {
            next = (next + 1) % sentVersions.length;
        }
        hasUnsent = left > 0;
        return players.resetCountToIndex() == 0 ? offset : out.limit();
    }

    @Override
    public void onLost(long number) {
        for (int player = 0; player < sentPackets.length; player++) {
            if (sentPackets[player] == number + 1) {
                sentVersions[player] = UNKNOWN;
                hasUnsent = true;
            }
        }
    }

    @Override
    public int read(DirectBuffer packet, int offset, long number) {
        SignalsDecoder.PlayersDecoder players =
                in.wrapAndApplyHeader(packet, offset, headerIn).players();
        while (players.hasNext()) {
            int player = players.next().player();
            require(player >= 0 && player < peerPlayers, "a signal of a seat out of range");
            require(players.valueLength() <= Limits.SIGNAL_BYTES, "a signal that is too long");
            received.wrap(value, 0, players.getValue(value, 0, value.length));
            receivedPackets = grown(receivedPackets, player + 1);
            if (number >= receivedPackets[player]) {
                receivedPackets[player] = number + 1;
                endpoint.onSignal(player, received);
            }
        }
        return in.limit();
    }

    /** Adds the next player's signal if the peer lacks it, and returns false if that has to wait. */
    private boolean add(SignalsEncoder.PlayersEncoder players, int end, long number) {
        long version = wanted(next);
        if (version == sentVersions[next]) {
            return true;
        }
        int length = table.copy(next, version, value);
        if (length < 0 || out.limit() + ENTRY_BYTES + length > end) {
            return false;
        }
        players.next().player((short) next).putValue(value, 0, length);
        sentVersions[next] = version;
        sentPackets[next] = number + 1;
        return true;
    }

    private boolean hasChanges() {
        for (int player = growTables() - 1; player >= 0; player--) {
            if (wanted(player) != sentVersions[player]) {
                return true;
            }
        }
        return false;
    }

    /** Returns how many players there are to look at. */
    private int growTables() {
        sentVersions = grown(sentVersions, table.used());
        sentPackets = grown(sentPackets, sentVersions.length);
        return sentVersions.length;
    }

    private long wanted(int player) {
        return endpoint.shows(player) ? table.version(player) : SignalTable.NONE;
    }

    /** Sets the earliest time of the next send. Time spent waiting for a packet counts towards the interval, up to half. */
    private void startInterval(long nowNs) {
        readyNs = Math.max(readyNs + intervalNs, nowNs + intervalNs / 2);
    }

    private static long[] grown(long[] values, int length) {
        return values.length >= length ? values : Arrays.copyOf(values, length);
    }
}

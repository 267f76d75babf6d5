package dev.tactus.internal.cluster.replication;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.internal.server.takeover.Membership;
import dev.tactus.internal.server.takeover.SeatImage;
import dev.tactus.internal.server.takeover.Succession;
import dev.tactus.internal.server.takeover.Takeover;
import dev.tactus.internal.wire.Protocol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What a standby holds of one match: a snapshot, the bundles around it and the members. It only keeps bytes, and never
 * calls the game. Changes take effect together, at a {@link #sync}, so the members always fit the last bundle.
 */
final class RoomCopy {
    /** The most bytes of bundles. */
    static final int MAX_LOG_BYTES = 64 << 20;

    /** The bundles that are kept from before the snapshot, for clients that are behind. */
    private static final int HISTORY_BYTES = 256 * 1024;

    private static final int MAX_SEATS = 2 * Protocol.MAX_SEATS;

    /** A state, and the position of the bundle that follows it. */
    @SuppressWarnings("ArrayRecordComponent") // These are never compared.
    private record UnpackedState(byte[] bytes, long position) {}

    private final ExpandableArrayBuffer log = new ExpandableArrayBuffer();
    private final Map<String, SeatImage> seats = new LinkedHashMap<>();
    private final List<Runnable> staged = new ArrayList<>();
    private final CopyHead head;
    private Membership.@Nullable Terms terms;
    private List<byte[]> hostCommands = List.of();
    private @Nullable UnpackedState state;
    private @Nullable UnpackedState nextState;
    private long firstPosition;
    private int receivedBytes;
    private int syncedBytes;
    private long reportedTick;
    private int snapshots;

    RoomCopy(CopyHead head) {
        this.head = head;
        firstPosition = head.firstPosition();
    }

    /** Whether a server could take over with it. */
    boolean isComplete() {
        return state != null && terms != null;
    }

    /** The position after the last bundle that has taken effect. */
    long position() {
        return firstPosition + syncedBytes;
    }

    /** How many snapshots have taken effect. */
    int snapshots() {
        return snapshots;
    }

    /** Whether this very client is in the room. */
    boolean hasClient(String fingerprint, long instance) {
        return seats.values().stream()
                .anyMatch(seat -> seat.occupied()
                        && seat.instance() == instance
                        && seat.fingerprint().equals(fingerprint));
    }

    /** How many clients the room has. One client may have several seats. */
    int clients() {
        return (int) seats.values().stream()
                .filter(SeatImage::occupied)
                .map(seat -> List.of(seat.fingerprint(), seat.instance()))
                .distinct()
                .count();
    }

    /** Returns false if the bundles would exceed their limit. */
    boolean append(DirectBuffer bytes) {
        if (receivedBytes + bytes.capacity() > MAX_LOG_BYTES) {
            return false;
        }
        log.putBytes(receivedBytes, bytes, 0, bytes.capacity());
        receivedBytes += bytes.capacity();
        return true;
    }

    void changeMembers(List<String> gone, Membership changed) {
        stage(() -> {
            terms = changed.terms();
            gone.forEach(seats::remove);
            changed.seats().forEach(seat -> seats.put(seat.key(), seat));
        });
    }

    void setHostCommands(List<byte[]> commands) {
        stage(() -> hostCommands = commands);
    }

    void sync(long reported) {
        syncedBytes = receivedBytes;
        reportedTick = reported;
        if (!staged.isEmpty()) {
            staged.forEach(Runnable::run);
            staged.clear();
            require(seats.size() <= MAX_SEATS, "too many seats");
        }
        adoptState();
    }

    /**
     * Takes a newer state, or returns false for one from before the bundles. It counts once they have reached it, since
     * it travels apart from them.
     */
    boolean offerState(byte[] bytes, long position) {
        if (position < firstPosition) {
            return false;
        }
        nextState = new UnpackedState(bytes, position);
        adoptState();
        return true;
    }

    /** The value for a server that takes over as the given generation. The copy must be complete. */
    Takeover toTakeover(long generation) {
        UnpackedState from = Objects.requireNonNull(state);
        return new Takeover(
                head.room(),
                new Succession(generation),
                head.header(),
                from.bytes(),
                from.position(),
                firstPosition,
                Arrays.copyOf(log.byteArray(), syncedBytes),
                reportedTick,
                new Membership(Objects.requireNonNull(terms), List.copyOf(seats.values()), List.of()),
                true,
                hostCommands);
    }

    private void stage(Runnable change) {
        require(staged.size() < MAX_SEATS, "too many changes at once");
        staged.add(change);
    }

    private void adoptState() {
        UnpackedState next = nextState;
        if (next == null || next.position() > position()) {
            return;
        }
        state = next;
        nextState = null;
        snapshots++;
        int spareBytes = (int) Math.max(0, next.position() - HISTORY_BYTES - firstPosition);
        System.arraycopy(log.byteArray(), spareBytes, log.byteArray(), 0, receivedBytes - spareBytes);
        firstPosition += spareBytes;
        receivedBytes -= spareBytes;
        syncedBytes -= spareBytes;
    }
}

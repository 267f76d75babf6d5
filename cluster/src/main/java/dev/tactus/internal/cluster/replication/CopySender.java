package dev.tactus.internal.cluster.replication;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.internal.cluster.replicationcodec.BundlesEncoder;
import dev.tactus.internal.cluster.replicationcodec.DetachEncoder;
import dev.tactus.internal.cluster.replicationcodec.DroppedDecoder;
import dev.tactus.internal.cluster.replicationcodec.HandOverEncoder;
import dev.tactus.internal.cluster.replicationcodec.LoginsHeldDecoder;
import dev.tactus.internal.cluster.replicationcodec.MessageHeaderDecoder;
import dev.tactus.internal.cluster.replicationcodec.SnapshotHeadEncoder;
import dev.tactus.internal.cluster.replicationcodec.SnapshotPartEncoder;
import dev.tactus.internal.cluster.replicationcodec.StoredDecoder;
import dev.tactus.internal.cluster.replicationcodec.SyncEncoder;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.log.BundleLog;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.match.MatchState;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.session.Snapshot;
import dev.tactus.internal.server.session.SnapshotJob;
import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.wire.MalformedException;
import java.util.Objects;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a standby's copy of one match up to date: a snapshot now and then, and each tick as it closes.
 *
 * <p>It sends a newer snapshot after 256 KiB of bundles, or after the game has worked for 100 ms. The first limit grows
 * with the packed world, up to 16 MiB, and the second by 0.2 s for each megabyte. So a takeover steps for about that
 * long at most.
 */
public final class CopySender {
    /** Hears the standby's answers. */
    public interface Listener {
        /**
         * The standby could take over with everything up to a tick and a version of the membership.
         *
         * @param position the position after that tick's bundle
         * @param sentNs when the standby was sent that
         */
        void onStored(long tick, long position, long version, long sentNs, long nowNs);

        /** The copy has {@linkplain #hasFailed failed}, or more {@linkplain #heldLogins logins are held}. */
        void onNews();
    }

    /** The bundles from before the first snapshot that a copy gets, for clients that are behind. */
    private static final int HISTORY_BYTES = 16 * 1024;

    private static final int PART_BYTES = 16 * 1024;

    // A standby steps all bundles since its snapshot as it takes over. A newer snapshot bounds their bytes and that
    // time. Both bounds grow with the world, so that a large one is not sent again and again.
    private static final long LEAST_LOG_BYTES = 256 * 1024;
    private static final long MOST_LOG_BYTES = RoomCopy.MAX_LOG_BYTES / 4;
    private static final long LEAST_STEPPING_NS = 100_000_000;
    private static final long STEPPING_NS_A_BYTE = 200;

    private final BundlesEncoder bundles = new BundlesEncoder();
    private final SyncEncoder sync = new SyncEncoder();
    private final StoredDecoder stored = new StoredDecoder();
    private final ExpandableArrayBuffer part = new ExpandableArrayBuffer();
    private final int id;
    private final MessageQueue out;
    private final HostedRoom room;
    private final MatchCore match;
    private final MemberSender members;
    private final Listener listener;
    private final Consumer<CopySender> onSnapshotReady;
    private long sentPosition;
    private long sentReportedTick = -1;
    private @Nullable Snapshot sending;
    private int sendingOffset;
    private int snapshotsAsked;
    private int snapshotsStored;
    private long renewAtPosition;
    private long renewAtBusyNs;
    private int heldLogins;
    private boolean complete;
    private boolean failed;
    private boolean stopped;

    CopySender(int id, MessageQueue out, HostedRoom room, Listener listener, Consumer<CopySender> onSnapshotReady) {
        this.id = id;
        this.out = out;
        this.room = room;
        this.listener = listener;
        this.onSnapshotReady = onSnapshotReady;
        match = room.match();
        members = new MemberSender(id, out);
    }

    /** Whether the room has gone on to another match. */
    public boolean isOutdated() {
        return room.match() != match;
    }

    /** Whether the standby has stored anything yet. */
    public boolean isComplete() {
        return complete;
    }

    /** Whether the standby has dropped the copy, or the match has no snapshot to give. */
    public boolean hasFailed() {
        return failed;
    }

    /** Whether the standby has stored the last snapshot that was asked for. */
    public boolean hasNewestSnapshot() {
        return (char) snapshotsAsked == snapshotsStored;
    }

    /** How many of the room's clients wait at the standby. */
    public int heldLogins() {
        return heldLogins;
    }

    /** Sends whatever has changed, and returns whether anything had. On most ticks it allocates nothing. */
    public boolean sendChanges(long nowNs) {
        boolean changed = sentPosition != match.log().appendPosition();
        sendBundles();
        changed |= members.sendChanges(room);
        if (changed || (!match.isTicking() && sentReportedTick != room.reportedTick())) {
            sendSync(nowNs);
        }
        if (sentPosition >= renewAtPosition || room.handle().busyNs() >= renewAtBusyNs) {
            renewSnapshot();
        }
        return changed;
    }

    /** Asks for an answer, whether or not anything has changed. */
    public void sendSync(long nowNs) {
        sendBundles();
        members.sendChanges(room);
        // The host may have answered the last tick with a call that no bundle has yet. Its successor must answer again.
        if (!match.hasWaitingHostCommands() || !(match.isTicking() || match.state() == MatchState.ENDING)) {
            sentReportedTick = room.reportedTick();
        }
        if (!failed) {
            out.send(sync.wrapAndApplyHeader(out.draft(), 0, out.header())
                    .copy(id)
                    .tick(match.tick())
                    .version(members.sentVersion())
                    .reportedTick(sentReportedTick)
                    .sentNs(nowNs)
                    .limit());
        }
    }

    /** Has a snapshot made and sent, unless one is on its way. */
    public void renewSnapshot() {
        if (!hasNewestSnapshot()) {
            return;
        }
        snapshotsAsked++;
        room.sessions().snapshots().make(new SnapshotJob.Listener() {
            @Override
            public void onSnapshot(Snapshot snapshot, long nowNs) {
                if (!stopped) {
                    planRenewal(snapshot);
                    sending = snapshot;
                    sendingOffset = 0;
                    onSnapshotReady.accept(CopySender.this);
                }
            }

            @Override
            public void onNoSnapshot(Refusal refusal) {
                fail();
            }
        });
    }

    /** Asks the standby to claim the room. */
    public void handOver(long nowNs) {
        sendSync(nowNs);
        out.send(new HandOverEncoder()
                .wrapAndApplyHeader(out.draft(), 0, out.header())
                .copy(id)
                .limit());
    }

    /** Tells the standby that it may drop the room. */
    public void detach() {
        out.send(new DetachEncoder()
                .wrapAndApplyHeader(out.draft(), 0, out.header())
                .copy(id)
                .limit());
    }

    int id() {
        return id;
    }

    void begin(long generation, long attempt) {
        sentPosition = Math.max(match.log().oldestPosition(), match.log().commitPosition() - HISTORY_BYTES);
        out.send(new CopyHead(room.name(), generation, attempt, room.header(), sentPosition).encode(id, out));
        renewSnapshot();
    }

    void stop() {
        stopped = true;
    }

    /** Queues the next part of the snapshot, and returns whether another follows. */
    boolean queueSnapshotPart(MessageQueue queue) {
        Snapshot snapshot = Objects.requireNonNull(sending);
        PackedState packed = snapshot.packed();
        if (sendingOffset == 0) {
            queue.send(new SnapshotHeadEncoder()
                    .wrapAndApplyHeader(queue.draft(), 0, queue.header())
                    .copy(id)
                    .position(snapshot.position())
                    .packedBytes(packed.length())
                    .stateBytes(packed.stateBytes())
                    .checksum(packed.checksum())
                    .limit());
        }
        int length = Math.min(PART_BYTES, packed.length() - sendingOffset);
        queue.send(new SnapshotPartEncoder()
                .wrapAndApplyHeader(queue.draft(), 0, queue.header())
                .copy(id)
                .putBytes(packed.array(), sendingOffset, length)
                .limit());
        sendingOffset += length;
        sending = sendingOffset < packed.length() ? snapshot : null;
        return sending != null;
    }

    void onAnswer(DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        switch (header.templateId()) {
            case StoredDecoder.TEMPLATE_ID -> {
                stored.wrapAndApplyHeader(message, 0, header);
                require(
                        stored.position() <= sentPosition && stored.tick() <= match.tick(),
                        "an answer to what was not sent");
                complete = true;
                snapshotsStored = stored.snapshots();
                if (!isOutdated()) {
                    listener.onStored(stored.tick(), stored.position(), stored.version(), stored.sentNs(), nowNs);
                }
            }
            case LoginsHeldDecoder.TEMPLATE_ID -> {
                heldLogins = new LoginsHeldDecoder()
                        .wrapAndApplyHeader(message, 0, header)
                        .clients();
                listener.onNews();
            }
            case DroppedDecoder.TEMPLATE_ID -> fail();
            default -> throw new MalformedException("an unknown answer");
        }
    }

    private void fail() {
        failed = true;
        if (!stopped) {
            listener.onNews();
        }
    }

    private void planRenewal(Snapshot snapshot) {
        renewAtPosition = snapshot.position()
                + Math.min(
                        MOST_LOG_BYTES,
                        Math.max(LEAST_LOG_BYTES, snapshot.packed().length()));
        renewAtBusyNs = room.handle().busyNs()
                + Math.max(
                        LEAST_STEPPING_NS,
                        STEPPING_NS_A_BYTE * snapshot.packed().stateBytes());
    }

    private void sendBundles() {
        BundleLog log = match.log();
        failed |= sentPosition < log.oldestPosition();
        while (!failed && sentPosition < log.appendPosition()) {
            int length = (int) Math.min(PART_BYTES, log.appendPosition() - sentPosition);
            log.stream().read(sentPosition, part, 0, length);
            out.send(bundles.wrapAndApplyHeader(out.draft(), 0, out.header())
                    .copy(id)
                    .putBytes(part, 0, length)
                    .limit());
            sentPosition += length;
        }
    }
}

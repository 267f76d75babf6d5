package dev.tactus.internal.server.session;

import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.ProgressDecoder;
import dev.tactus.internal.codec.ResumeEncoder;
import dev.tactus.internal.codec.SnapshotEncoder;
import dev.tactus.internal.codec.UnplayedEncoder;
import dev.tactus.internal.codec.WelcomeEncoder;
import dev.tactus.internal.link.ControlStream;
import dev.tactus.internal.link.StreamSlot;
import dev.tactus.internal.server.connection.BulkTransfer;
import dev.tactus.internal.server.connection.BulkTransfers;
import dev.tactus.internal.server.connection.Connection;
import dev.tactus.internal.server.connection.Login;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Fork;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.ShortForm;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Sends one match to one connection: a welcome, a snapshot unless it can resume, and the bundles from there. */
final class BundleSender {
    /** What a client that resumes is sent before it has said how far its game is. */
    private static final int RESUME_WINDOW_BYTES = 64 * 1024;

    private final BulkTransfers transfers;
    private final LongConsumer onStalled;
    private final MatchCore match;
    private final Connection connection;
    private final BundleHold hold;
    private final int stream;
    private @Nullable Outbound bundles;
    private @Nullable BulkTransfer transfer;
    private @Nullable Refusal refusal;
    private int snapshotStream;
    private long repairFromTick;
    private long steppedPosition;
    private long windowEnd;
    private int waitingTicks;
    private long markPosition;
    private long markNs;
    private boolean holdsState;
    private boolean ready;
    private boolean stopped;

    BundleSender(
            MatchCore match,
            Connection connection,
            BundleHold hold,
            BulkTransfers transfers,
            LongConsumer onStalled,
            int previousStream) {
        this.transfers = transfers;
        this.onStalled = onStalled;
        this.match = match;
        this.connection = connection;
        this.hold = hold;
        stream = previousStream % Connection.STREAM_IDS + 1;
    }

    MatchCore match() {
        return match;
    }

    Connection connection() {
        return connection;
    }

    int stream() {
        return stream;
    }

    boolean isStopped() {
        return stopped;
    }

    /** Whether the client has caught up with these bundles. */
    boolean isReady() {
        return ready;
    }

    /** Why this client cannot be served. */
    @Nullable
    Refusal refusal() {
        return refusal;
    }

    void refuse(Refusal value) {
        refusal = value;
        connection.wake();
    }

    /** Bundles that the client has and its game has not stepped. */
    int waitingTicks() {
        return waitingTicks;
    }

    /** Whether bundles that the client lacks have left the log. */
    boolean isOverrun() {
        return bundles != null && !match.log().canResumeFrom(bundles.delivered());
    }

    /** Whether the client has every bundle of a match that is over, or could not use the rest. */
    boolean isSpent() {
        return bundles == null || !holdsState || bundles.isDelivered() || isOverrun();
    }

    /** For how long, roughly, the client has lacked some bundle. Call it at intervals. */
    long undeliveredNs(long nowNs) {
        if (bundles == null || !ready || bundles.delivered() >= markPosition) {
            markPosition = match.log().commitPosition();
            markNs = nowNs;
        }
        return nowNs - markNs;
    }

    void welcome(List<Seat> seats) {
        Seat seat = seats.get(0);
        ControlStream control = connection.control();
        WelcomeEncoder welcome = new WelcomeEncoder()
                .wrapAndApplyHeader(control.draft(), 0, control.header())
                .player((short) seat.player())
                .generation(match.lineage().generation())
                .sinceTick(match.lineage().tick())
                .tenure(seat.tenure())
                .lastInput(seat.isSpectator() ? 0 : match.players().lastInput(seat.player()))
                .waiting(match.isWaitingForPlayers() ? Flag.YES : Flag.NO);
        WelcomeEncoder.OthersEncoder others = welcome.othersCount(seats.size() - 1);
        for (Seat other : seats.subList(1, seats.size())) {
            others.next()
                    .player((short) other.player())
                    .tenure(other.tenure())
                    .lastInput(match.players().lastInput(other.player()));
        }
        List<Fork> forks = match.lineage().succession().forks();
        WelcomeEncoder.ForksEncoder listed = welcome.forksCount(forks.size());
        forks.forEach(fork -> listed.next().generation(fork.generation()).tenures(fork.tenures()));
        match.terms().encode(welcome);
        send(welcome.limit());
    }

    /** Says that the match has applied none of the client's inputs, and never will. */
    void reportUnplayed() {
        ControlStream control = connection.control();
        send(new UnplayedEncoder()
                .wrapAndApplyHeader(control.draft(), 0, control.header())
                .epoch(match.terms().epoch())
                .limit());
    }

    /** Goes on from where the client stood, if that is in this match's log. */
    boolean resume(Login login) {
        long position = login.position;
        if (login.epoch != match.terms().epoch()
                || !match.lineage().includes(login.generation, position)
                || !match.log().canResumeFrom(position)) {
            return false;
        }
        ControlStream control = connection.control();
        send(new ResumeEncoder()
                .wrapAndApplyHeader(control.draft(), 0, control.header()).stream((short) stream)
                        .position(position)
                        .limit());
        holdsState = true;
        sendBundles(position, RESUME_WINDOW_BYTES);
        return true;
    }

    /** Starts sending a snapshot. */
    void offer(Snapshot snapshot, long nowNs) {
        StreamBuffer bytes =
                StreamBuffer.of(snapshot.packed().array(), snapshot.packed().length());
        Outbound outbound = new Outbound(connection.nextSnapshotStream(), bytes, 0);
        snapshotStream = outbound.id();
        ControlStream control = connection.control();
        SnapshotEncoder offer = new SnapshotEncoder()
                        .wrapAndApplyHeader(control.draft(), 0, control.header())
                        .bundleStream((short) stream)
                        .position(snapshot.position())
                        .tick(snapshot.tick())
                        .stream((short) outbound.id())
                        .packedBytes(snapshot.packed().length())
                        .stateBytes(snapshot.packed().stateBytes())
                        .checksum(snapshot.packed().checksum())
                        .bulkLane(0)
                        .ticketHigh(0)
                        .ticketLow(0);
        if (snapshot.isLarge()) {
            transfer = transfers.offer(connection, outbound, nowNs);
            if (transfer == null) {
                connection.close();
                return;
            }
            offer.bulkLane(transfer.lane())
                    .ticketHigh(transfer.ticket().high())
                    .ticketLow(transfer.ticket().low());
        } else {
            connection.link().send(StreamSlot.SNAPSHOT, outbound);
        }
        if (bundles == null) {
            sendBundles(snapshot.position(), Protocol.BUNDLE_WINDOW_BYTES);
        }
        send(offer.limit());
    }

    /** Whether a large snapshot is on its way. */
    boolean isTransferring() {
        return transfer != null && !transfer.isClosed();
    }

    /** Ends a large snapshot's transfer if it is complete, and reports it if it has stalled. */
    void checkTransfer(boolean othersWait, long nowNs) {
        if (transfer != null && transfer.isStalled(othersWait, nowNs)) {
            onStalled.accept(nowNs);
        }
    }

    /**
     * Prepares to send the state once more while the bundles go on, and returns whether that takes a new snapshot. If
     * the client is still waiting for its first snapshot, that one serves as the repair.
     */
    boolean beginRepair() {
        if (holdsState) {
            endSnapshot();
            repairFromTick = match.tick();
        }
        return holdsState;
    }

    /**
     * Whether the client may have a snapshot. For a repair the client steps up to the snapshot's tick, so it must not have
     * passed that tick.
     */
    boolean canUse(Snapshot snapshot) {
        return snapshot.tick() >= repairFromTick && snapshot.position() <= hold.position(match);
    }

    /** Whether a {@link BundleHold} keeps later bundles from the client, and so any snapshot that is made now. */
    boolean isHeld() {
        return hold.position(match) != Long.MAX_VALUE;
    }

    void onHoldChanged() {
        if (bundles != null) {
            long waiting = bundles.freshBytes();
            limit(bundles, windowEnd);
            if (bundles.freshBytes() > waiting) {
                connection.wake();
            }
        }
    }

    void onDownloaded(int id) {
        if (id == snapshotStream) {
            holdsState = true;
            endSnapshot();
        }
    }

    void onProgress(ProgressDecoder progress) {
        if (bundles == null || progress.stream() != stream) {
            return;
        }
        long position = ShortForm.widen32(progress.position(), bundles.delivered());
        if (position >= steppedPosition) {
            steppedPosition = position;
            waitingTicks = progress.waitingTicks();
            limit(bundles, position + Protocol.BUNDLE_WINDOW_BYTES);
        }
    }

    /** The client says that it has caught up. Returns whether that is news. */
    boolean onReady() {
        boolean news = bundles != null && !ready;
        ready |= news;
        return news;
    }

    /**
     * Stops the snapshot and any later bundles. Those that are in the log already still go out, so that a client which
     * is leaving gets as far as it can.
     */
    void stop() {
        stopped = true;
        endSnapshot();
        if (isOverrun()) {
            connection.link().send(StreamSlot.DATA, null);
        } else if (bundles != null) {
            limit(bundles, match.log().commitPosition());
        }
    }

    private void endSnapshot() {
        connection.link().send(StreamSlot.SNAPSHOT, null);
        if (transfer != null) {
            transfer.close();
            transfer = null;
        }
    }

    private void sendBundles(long position, int windowBytes) {
        Outbound outbound = new Outbound(stream, match.log().stream(), position);
        limit(outbound, position + windowBytes);
        bundles = outbound;
        connection.link().send(StreamSlot.DATA, outbound);
    }

    private void limit(Outbound outbound, long end) {
        windowEnd = end;
        outbound.limit(Math.min(end, hold.position(match)));
    }

    private void send(int length) {
        connection.wake();
        if (!connection.control().send(length)) {
            connection.close();
        }
    }
}

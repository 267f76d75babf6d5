package dev.tactus.internal.server.seat;

import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.ProgressDecoder;
import dev.tactus.internal.codec.ResumeEncoder;
import dev.tactus.internal.codec.SnapshotEncoder;
import dev.tactus.internal.codec.WelcomeEncoder;
import dev.tactus.internal.link.Control;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.match.Match;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.ShortForm;
import dev.tactus.match.Counter;
import org.jspecify.annotations.Nullable;

/** What one connection is sent of one match: a welcome, a snapshot unless it can resume, and the bundles from there. */
final class Feed {
    /** Bundle streams have the ids from 1 to this, in turn. */
    static final int STREAMS = 127;

    /** What a client that resumes is sent before it has said how far its game is. */
    private static final int RESUME_WINDOW_BYTES = 64 * 1024;

    private final Context context;
    private final Match match;
    private final Connection connection;
    private final int stream;
    private @Nullable Outbound bundles;
    private @Nullable Transfer transfer;
    private @Nullable Refusal refusal;
    private int snapshotStream;
    private long repairFromTick;
    private long steppedPosition;
    private int waitingTicks;
    private long markPosition;
    private long markNs;
    private boolean holdsState;
    private boolean ready;
    private boolean stopped;

    Feed(Context context, Match match, Connection connection, int previousStream) {
        this.context = context;
        this.match = match;
        this.connection = connection;
        stream = previousStream % STREAMS + 1;
    }

    Match match() {
        return match;
    }

    int stream() {
        return stream;
    }

    boolean isStopped() {
        return stopped;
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

    /** Whether bundles that the client lacks have left the history. */
    boolean isOverrun() {
        return bundles != null && !match.hasHistoryFrom(bundles.delivered());
    }

    /** Whether nothing more is to be gained from this feed of a match that is over. */
    boolean isSpent() {
        return bundles == null || !holdsState || bundles.isDelivered() || isOverrun();
    }

    /** For how long, roughly, the client has lacked some bundle. Call it at intervals. */
    long undeliveredNs(long nowNs) {
        if (bundles == null || !ready || bundles.delivered() >= markPosition) {
            markPosition = match.bundles().end();
            markNs = nowNs;
        }
        return nowNs - markNs;
    }

    void welcome(Seat seat) {
        Control control = connection.control();
        WelcomeEncoder welcome = new WelcomeEncoder()
                .wrapAndApplyHeader(control.draft(), 0, control.header())
                .player((short) seat.player)
                .tenure(seat.tenure)
                .lastInput(seat.isSpectator() ? 0 : match.presence().lastInput(seat.player))
                .waiting(match.isWaiting() ? Flag.YES : Flag.NO);
        match.terms().encode(welcome);
        send(welcome.limit());
    }

    /** Goes on from where the client stood, if that is in this match's history. */
    boolean resume(long epoch, long position) {
        if (epoch != match.terms().epoch() || !match.hasHistoryFrom(position)) {
            return false;
        }
        Control control = connection.control();
        send(new ResumeEncoder()
                .wrapAndApplyHeader(control.draft(), 0, control.header()).stream((short) stream)
                        .position(position)
                        .limit());
        holdsState = true;
        sendBundles(position, RESUME_WINDOW_BYTES);
        return true;
    }

    /** Starts sending a snapshot, and returns the transfer if it needs a channel of its own. */
    @Nullable
    Transfer offer(Snapshot snapshot, long nowNs) {
        StreamBuffer bytes =
                StreamBuffer.of(snapshot.packed().array(), snapshot.packed().length());
        Outbound outbound = new Outbound(connection.nextSnapshotStream(), bytes, 0);
        snapshotStream = outbound.id();
        Control control = connection.control();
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
            int lane = connection.nextBulkLane();
            if (lane == 0) {
                connection.close();
                return null;
            }
            Transfer large = new Transfer(context, connection, lane, outbound, nowNs);
            offer.bulkLane(lane).ticketHigh(large.ticketHigh()).ticketLow(large.ticketLow());
            transfer = large;
        } else {
            connection.link().send(Link.Slot.SNAPSHOT, outbound);
        }
        context.count(Counter.SNAPSHOTS);
        if (bundles == null) {
            sendBundles(snapshot.position(), Protocol.BUNDLE_WINDOW_BYTES);
        }
        send(offer.limit());
        return transfer;
    }

    /**
     * Sends the state once more while the bundles go on, in place of any repair that is under way. A client that has yet
     * to get this feed's first snapshot was speaking of the feed before, and that snapshot is its repair.
     */
    void repair(SnapshotDesk snapshots) {
        if (holdsState) {
            endSnapshot();
            repairFromTick = match.tick();
            snapshots.request(this);
        }
    }

    /** The client has to step up to a repair's tick, so that must not lie behind it. */
    boolean canUse(Snapshot snapshot) {
        return snapshot.tick() >= repairFromTick;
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
            bundles.limit(position + Protocol.BUNDLE_WINDOW_BYTES);
        }
    }

    /** The client says that it has caught up. Returns whether that is news. */
    boolean onReady() {
        boolean news = bundles != null && !ready;
        ready |= news;
        return news;
    }

    /** Bundles that are closed may still go out, so that a parting client gets as far as it can. */
    void stop() {
        stopped = true;
        endSnapshot();
        if (isOverrun()) {
            connection.link().send(Link.Slot.DATA, null);
        } else if (bundles != null) {
            bundles.limit(match.bundles().end());
        }
    }

    private void endSnapshot() {
        connection.link().send(Link.Slot.SNAPSHOT, null);
        if (transfer != null) {
            transfer.close();
            transfer = null;
        }
    }

    private void sendBundles(long position, int windowBytes) {
        Outbound outbound = new Outbound(stream, match.bundles(), position);
        outbound.limit(position + windowBytes);
        bundles = outbound;
        connection.link().send(Link.Slot.DATA, outbound);
    }

    private void send(int length) {
        connection.wake();
        if (!connection.control().send(length)) {
            connection.close();
        }
    }
}

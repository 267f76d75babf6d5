package dev.tactus.internal.server.seat;

import dev.tactus.game.Reason;
import dev.tactus.internal.codec.ProgressDecoder;
import dev.tactus.internal.codec.ReadyDecoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.match.Match;
import dev.tactus.internal.signal.Hub;
import dev.tactus.internal.wire.DesyncLimit;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.match.Counter;
import org.jspecify.annotations.Nullable;

/** One connection's stay in a seat: keeps it fed with the current match, and takes what the client says. */
final class Attendance {
    /** A client that falls behind the history this often without catching up once is too slow. */
    private static final int MAX_OVERRUNS = 3;

    private final Context context;
    private final Seating seating;
    private final Seat seat;
    private final Connection connection;
    private final Hub.Peer signals;
    private Feed feed;
    private @Nullable Intake intake;
    private @Nullable Reason goodbye;
    private long goodbyePosition;
    private boolean mayHaveInputs;
    private boolean desynced;
    private boolean stopped;

    Attendance(Context context, Seating seating, Seat seat, Connection connection, Login login) {
        this.context = context;
        this.seating = seating;
        this.seat = seat;
        this.connection = connection;
        feed = new Feed(context, seating.match(), connection, 0);
        signals = seating.signals().open(seat.player);
        connection.link().carry(signals.rider());
        connection.seat(this);
        feed.welcome(seat);
        if (!feed.resume(login.epoch, login.position)) {
            seating.snapshots().request(feed);
        }
    }

    Connection connection() {
        return connection;
    }

    Feed feed() {
        return feed;
    }

    void onHeard(long nowNs) {
        if (!stopped) {
            seat.heardNs = nowNs;
            mayHaveInputs = true;
        } else if (intake != null && seat.isAbsent()) {
            intake.discard();
        }
    }

    void service(long nowNs) {
        Match match = seating.match();
        if (feed.match() != match) {
            intake = null;
            // The end of the last match comes first.
            if (feed.isSpent()) {
                refeed(nowNs);
            }
        } else if (feed.isOverrun()) {
            if (++seat.overruns < MAX_OVERRUNS) {
                refeed(nowNs);
            } else {
                dismiss(new Refusal(Reason.TOO_SLOW, "This client cannot keep up with the match."), nowNs);
                return;
            }
        }
        try {
            if (intake != null && mayHaveInputs) {
                mayHaveInputs = !intake.pump(nowNs);
            }
        } catch (MalformedException | IndexOutOfBoundsException e) {
            intake = null;
            connection.onMalformed(MalformedException.describe(e), nowNs);
            return;
        }
        if (match.isDueToStart()) {
            seating.wakeRoom();
        }
        Refusal refusal = feed.refusal();
        if (refusal != null) {
            dismiss(refusal, nowNs);
        } else if (goodbye != null && (intake == null || intake.hasTaken(goodbyePosition))) {
            seating.leave(seat, goodbye, null, nowNs);
        }
    }

    void onReady(ReadyDecoder ready) {
        if (ready.stream() != feed.stream() || feed.match() != seating.match() || !feed.onReady()) {
            return;
        }
        seat.overruns = 0;
        if (!seat.isSpectator()) {
            intake = new Intake(context, seating.match(), seat, ready);
            connection.link().receive(Link.Slot.DATA, intake.inbound());
        }
    }

    void onProgress(ProgressDecoder progress) {
        feed.onProgress(progress);
    }

    void onRelease(long position) {
        if (intake != null) {
            intake.releaseAfter(position);
        }
    }

    void onDownloaded(int stream) {
        feed.onDownloaded(stream);
    }

    /** A client that reconnects during a repair asks again for the same tick, which is not another desync. */
    void onDesync(long tick, long nowNs) {
        if (tick != seat.desyncTick || desynced) {
            seat.desyncTick = tick;
            context.count(Counter.DESYNCS);
            seating.onDesync(seat, tick);
            if (!seat.desyncs.allowsRepair(nowNs)) {
                dismiss(new Refusal(Reason.DESYNC, DesyncLimit.message(tick)), nowNs);
                return;
            }
        }
        desynced = true;
        if (feed.match() == seating.match()) {
            feed.repair(seating.snapshots());
        }
    }

    /** The seat is left once the inputs before the goodbye have been taken. */
    void onGoodbye(Reason reason, long position) {
        goodbye = switch (reason) {
            case DESYNC, TOO_SLOW, TOO_LARGE, BAD_DATA, FAILED -> reason;
            default -> Reason.GOODBYE;
        };
        goodbyePosition = position;
    }

    /** Sends away a client whose downloads keep standing still while its link works, as it would try for ever. */
    boolean givesUpOnTransfers(long nowNs) {
        boolean linkWorks = nowNs - seat.heardNs < feed.match().terms().heldTimeoutNs();
        if (!linkWorks || ++seat.overruns < MAX_OVERRUNS) {
            return false;
        }
        dismiss(new Refusal(Reason.TOO_SLOW, "The world does not get through to this client."), nowNs);
        return true;
    }

    void dismiss(Refusal refusal, long nowNs) {
        seating.leave(seat, refusal.reason(), refusal, nowNs);
    }

    /** The connection is parting or closed. */
    void stop() {
        stopped = true;
        signals.close();
        feed.stop();
        if (seat.attendance == this) {
            seat.attendance = null;
        }
    }

    private void refeed(long nowNs) {
        if (!seat.isSpectator()) {
            // The player has no way to let go of a key until they have caught up.
            seating.match().presence().clear(seat.player, nowNs);
        }
        intake = null;
        feed.stop();
        feed = new Feed(context, seating.match(), connection, feed.stream());
        connection.link().send(Link.Slot.DATA, null);
        feed.welcome(seat);
        seating.snapshots().request(feed);
    }
}

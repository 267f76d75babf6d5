package dev.tactus.internal.server.seat;

import dev.tactus.internal.codec.LagCode;
import dev.tactus.internal.codec.LaggardsEncoder;
import dev.tactus.internal.link.Control;
import dev.tactus.internal.wire.Cadence;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Laggard;

/** Works out who lags and why, and tells everybody while that is anybody. */
final class LagWatch {
    private static final long INTERVAL_NS = 250_000_000;
    private static final long THRESHOLD_NS = 150_000_000;
    private static final int MAX_BEHIND_MS = 65_000;

    private final LaggardsEncoder laggards = new LaggardsEncoder();
    private final Seat[] worst = new Seat[Protocol.MAX_LAGGARDS];
    private int count;
    private long dueNs;
    private int rounds;
    private boolean announced;

    void update(Seat[] seats, int tickRate, long nowNs) {
        if (nowNs < dueNs) {
            return;
        }
        dueNs = nowNs + INTERVAL_NS;
        count = 0;
        for (Seat seat : seats) {
            measure(seat, tickRate, nowNs);
            if (seat.behindMs > 0 && !seat.isSpectator()) {
                rank(seat);
            }
        }
        if (announced != (count > 0) || (count > 0 && ++rounds % 4 == 0)) {
            announced = count > 0;
            for (Seat seat : seats) {
                if (seat.attendance != null) {
                    announce(seat.attendance.connection().control());
                }
            }
        }
    }

    private static void measure(Seat seat, int tickRate, long nowNs) {
        long linkNs = nowNs - seat.heardNs - Protocol.REPEAT_NS;
        long cpuNs = 0;
        Attendance attendance = seat.attendance;
        if (attendance != null) {
            long roundTripNs = attendance.connection().link().path().roundTripNs();
            seat.roundTripNs = roundTripNs;
            linkNs = Math.max(
                    linkNs, Math.max(roundTripNs / 2, attendance.feed().undeliveredNs(nowNs) - roundTripNs / 2));
            // One bundle that waits for the next frame is no lag, however long a tick is.
            cpuNs = Cadence.spanNs(Math.max(0, attendance.feed().waitingTicks() - 1), tickRate);
        }
        long behindNs = Math.max(linkNs, cpuNs);
        seat.lagCause = cpuNs > linkNs ? Laggard.Cause.CPU : Laggard.Cause.LINK;
        seat.behindMs = behindNs > THRESHOLD_NS ? (int) Math.min(MAX_BEHIND_MS, behindNs / 1_000_000) : 0;
    }

    private void rank(Seat seat) {
        int place = count;
        for (; place > 0 && worst[place - 1].behindMs < seat.behindMs; place--) {
            if (place < worst.length) {
                worst[place] = worst[place - 1];
            }
        }
        if (place < worst.length) {
            worst[place] = seat;
            count = Math.min(worst.length, count + 1);
        }
    }

    private void announce(Control control) {
        // A client that is not answering is not sent list upon list. The empty one must reach it, as none follows.
        if (count > 0 && !control.isDelivered()) {
            return;
        }
        LaggardsEncoder.PlayersEncoder players = laggards.wrapAndApplyHeader(control.draft(), 0, control.header())
                .playersCount(count);
        for (int i = 0; i < count; i++) {
            players.next()
                    .player((short) worst[i].player)
                    .cause(worst[i].lagCause == Laggard.Cause.CPU ? LagCode.CPU : LagCode.LINK)
                    .behindMs(worst[i].behindMs);
        }
        control.send(laggards.limit());
    }
}

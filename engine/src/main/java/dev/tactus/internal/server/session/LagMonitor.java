package dev.tactus.internal.server.session;

import dev.tactus.internal.codec.LagCode;
import dev.tactus.internal.codec.LaggardsEncoder;
import dev.tactus.internal.link.ControlStream;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.TickMath;
import dev.tactus.match.Laggard;

/** Works out who lags and why, and tells everybody for as long as anybody does. It also tells the match of outages. */
final class LagMonitor {
    private static final long INTERVAL_NS = 250_000_000;
    private static final long THRESHOLD_NS = 150_000_000;
    private static final int MAX_BEHIND_MS = 65_000;

    private final LaggardsEncoder laggards = new LaggardsEncoder();
    private final MemberStatus[] worst = new MemberStatus[Protocol.MAX_LAGGARDS];
    private int count;
    private long dueNs;
    private int rounds;
    private boolean announced;

    void update(Session[] sessions, MatchCore match, long nowNs) {
        if (nowNs < dueNs) {
            return;
        }
        dueNs = nowNs + INTERVAL_NS;
        count = 0;
        for (Session session : sessions) {
            measure(session, match.schedule().rate(), nowNs);
            boolean connected = session.isLinkUp(nowNs) && session.isCaughtUp();
            int[] players = session.players();
            for (int local = 0; local < players.length; local++) {
                if (!session.isAwaited(nowNs)) {
                    match.players().setConnected(players[local], connected, nowNs);
                }
                if (session.status().behindMs() > 0) {
                    rank(session.statuses().get(local));
                }
            }
        }
        if (announced != (count > 0) || (count > 0 && ++rounds % 4 == 0)) {
            announced = count > 0;
            for (Session session : sessions) {
                BundleSender sender = session.sender();
                if (sender != null) {
                    announce(sender.connection().control());
                }
            }
        }
    }

    private static void measure(Session session, int tickRate, long nowNs) {
        long linkNs = nowNs - session.heardNs() - Protocol.REPEAT_NS;
        long cpuNs = 0;
        BundleSender sender = session.sender();
        if (sender != null) {
            long roundTripNs = sender.connection().link().path().roundTripNs();
            for (int local = 0; local < session.statuses().size(); local++) {
                session.statuses().get(local).setRoundTrip(roundTripNs);
            }
            linkNs = Math.max(linkNs, Math.max(roundTripNs / 2, sender.undeliveredNs(nowNs) - roundTripNs / 2));
            // One bundle that waits for the next frame is no lag, however long a tick is.
            cpuNs = TickMath.spanNs(Math.max(0, sender.waitingTicks() - 1), tickRate);
        }
        long behindNs = Math.max(linkNs, cpuNs);
        for (int local = 0; local < session.statuses().size(); local++) {
            session.statuses()
                    .get(local)
                    .setLag(
                            cpuNs > linkNs ? Laggard.Cause.CPU : Laggard.Cause.LINK,
                            behindNs > THRESHOLD_NS ? (int) Math.min(MAX_BEHIND_MS, behindNs / 1_000_000) : 0);
        }
    }

    private void rank(MemberStatus status) {
        int place = count;
        for (; place > 0 && worst[place - 1].behindMs() < status.behindMs(); place--) {
            if (place < worst.length) {
                worst[place] = worst[place - 1];
            }
        }
        if (place < worst.length) {
            worst[place] = status;
            count = Math.min(worst.length, count + 1);
        }
    }

    private void announce(ControlStream control) {
        // Skips a client that has messages unacknowledged, except for the empty list: no later one follows it.
        if (count > 0 && !control.isDelivered()) {
            return;
        }
        LaggardsEncoder.PlayersEncoder players = laggards.wrapAndApplyHeader(control.draft(), 0, control.header())
                .playersCount(count);
        for (int i = 0; i < count; i++) {
            MemberStatus status = worst[i];
            players.next()
                    .player((short) status.player())
                    .cause(status.cause() == Laggard.Cause.CPU ? LagCode.CPU : LagCode.LINK)
                    .behindMs(status.behindMs());
        }
        control.send(laggards.limit());
    }
}

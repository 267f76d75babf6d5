package dev.tactus.internal.client.network;

import dev.tactus.internal.client.shared.ClientClock;
import dev.tactus.internal.client.shared.LinkStatistics;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.codec.ClockDecoder;
import dev.tactus.internal.codec.LagCode;
import dev.tactus.internal.codec.LaggardsDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.ProgressEncoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.Sideband;
import dev.tactus.internal.platform.RemoteServer;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.PlayerLag;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Laggard;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** Reads the server's clock from one link, reports the game's progress on it, and publishes its statistics for the game. */
final class LinkMonitor implements Sideband {
    private static final long PROGRESS_NS = 200_000_000;
    private static final long PUBLISH_NS = 20_000_000;
    private static final int MAX_WAITING_TICKS = 0xFFFE;

    private final MessageHeaderEncoder headerOut = new MessageHeaderEncoder();
    private final MessageHeaderDecoder headerIn = new MessageHeaderDecoder();
    private final ProgressEncoder progress = new ProgressEncoder();
    private final ClockDecoder clock = new ClockDecoder();
    private final ClockSync sync = new ClockSync();
    private final ClientClock clientClock;
    private final LinkStatistics statistics;
    private final RemoteServer server;
    private @Nullable Subscription subscription;
    private long progressDueNs;
    private long reportedPosition;
    private long newestServerNs = -1;
    private boolean synchronised;
    private long offsetNs;

    /** Until then the client may play on another link, whose clock and path are the ones that count. */
    private boolean welcomed;

    private long publishDueNs;
    private long countedIn;
    private long countedOut;

    LinkMonitor(ClientClock clientClock, LinkStatistics statistics, RemoteServer server) {
        this.server = server;
        this.clientClock = clientClock;
        this.statistics = statistics;
    }

    void follow(@Nullable Subscription value) {
        subscription = value;
        progressDueNs = 0;
        clientClock.schedule().publish(0, 0, 0);
    }

    /** A welcome starts a match, in which nobody lags yet. */
    void onWelcome() {
        welcomed = true;
        publishOffset();
        follow(null);
        statistics.setLaggards(List.of());
    }

    void onLaggards(LaggardsDecoder in) {
        LaggardsDecoder.PlayersDecoder players = in.players();
        MalformedException.require(players.count() <= Protocol.MAX_LAGGARDS, "too many laggards");
        List<Laggard> laggards = new ArrayList<>();
        while (players.hasNext()) {
            players.next();
            MalformedException.require(
                    players.player() >= 0 && players.player() < Protocol.MAX_SEATS, "a seat out of range");
            Laggard.Cause cause = players.cause() == LagCode.CPU ? Laggard.Cause.CPU : Laggard.Cause.LINK;
            laggards.add(new PlayerLag(players.player(), cause, players.behindMs()));
        }
        statistics.setLaggards(laggards);
    }

    void publish(Link link, long nowNs) {
        if (nowNs >= publishDueNs) {
            publishDueNs = nowNs + PUBLISH_NS;
            publishNow(link);
        }
    }

    void publishNow(Link link) {
        if (welcomed) {
            statistics.setRelayed(server.isRelayed());
            statistics.setPath(
                    link.path().roundTripNs(),
                    link.path().jitterNs(),
                    link.lossIn(),
                    link.path().loss());
        }
        long in = link.bytesIn() - countedIn;
        long out = link.bytesOut() - countedOut;
        countedIn += in;
        countedOut += out;
        statistics.addBytes(in, out);
    }

    @Override
    public int write(MutableDirectBuffer packet, int offset, long nowNs) {
        if (subscription == null || !subscription.timeline().snapshot().isDownloaded()) {
            return offset;
        }
        Timeline timeline = subscription.timeline();
        long position = timeline.bundles().start();
        if (nowNs < progressDueNs && position - reportedPosition < Protocol.BUNDLE_WINDOW_BYTES / 8) {
            return offset;
        }
        progressDueNs = nowNs + PROGRESS_NS;
        reportedPosition = position;
        return progress.wrapAndApplyHeader(packet, offset, headerOut).stream((short) subscription.stream())
                .position(position & 0xFFFF_FFFFL)
                .waitingTicks((int) Math.max(0, Math.min(MAX_WAITING_TICKS, timeline.waitingTicks())))
                .limit();
    }

    @Override
    public int read(DirectBuffer packet, int offset, long roundTripNs, long nowNs) {
        MalformedException.require(
                headerIn.wrap(packet, offset).templateId() == ClockDecoder.TEMPLATE_ID, "an unknown frame");
        clock.wrapAndApplyHeader(packet, offset, headerIn);
        if (clock.timeNs() >= newestServerNs) {
            newestServerNs = clock.timeNs();
            if (roundTripNs >= 0) {
                offsetNs = sync.onSample(clock.timeNs(), clock.timeBase(), roundTripNs, nowNs);
                synchronised = true;
                publishOffset();
            }
            if (subscription != null) {
                subscription.timeline().setServerTick(clock.tick());
                int rate = synchronised ? Math.min(clock.tickRate(), Protocol.MAX_TICK_RATE) : 0;
                clientClock.schedule().publish(clock.tick() + 1, clock.timeNs() + clock.untilCloseNs(), rate);
            }
        }
        return clock.limit();
    }

    private void publishOffset() {
        if (welcomed && synchronised) {
            clientClock.setOffsetNs(offsetNs);
        }
    }
}

package dev.tactus.internal.client;

import dev.tactus.internal.codec.ClockDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.ProgressEncoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.Sideband;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** The running figures of one link: the server's clock in, the game's progress out, and statistics for the game. */
final class Reports implements Sideband {
    private static final long PROGRESS_NS = 200_000_000;
    private static final long PUBLISH_NS = 20_000_000;
    private static final int MAX_WAITING_TICKS = 0xFFFE;

    private final MessageHeaderEncoder headerOut = new MessageHeaderEncoder();
    private final MessageHeaderDecoder headerIn = new MessageHeaderDecoder();
    private final ProgressEncoder progress = new ProgressEncoder();
    private final ClockDecoder clock = new ClockDecoder();
    private final ClockSync sync = new ClockSync();
    private final Bulletin bulletin;
    private @Nullable Subscription subscription;
    private long progressDueNs;
    private long reportedPosition;
    private long newestServerNs = -1;
    private boolean synchronised;
    private long publishDueNs;
    private long countedIn;
    private long countedOut;

    Reports(Bulletin bulletin) {
        this.bulletin = bulletin;
    }

    void follow(@Nullable Subscription value) {
        subscription = value;
        progressDueNs = 0;
        bulletin.beat.publish(0, 0, 0);
    }

    void publish(Link link, long nowNs) {
        if (nowNs >= publishDueNs) {
            publishDueNs = nowNs + PUBLISH_NS;
            publishNow(link);
        }
    }

    void publishNow(Link link) {
        bulletin.roundTripNs = link.path().roundTripNs();
        bulletin.jitterNs = link.path().jitterNs();
        bulletin.lossUp = link.path().loss();
        bulletin.lossDown = link.lossIn();
        long in = link.bytesIn() - countedIn;
        long out = link.bytesOut() - countedOut;
        countedIn += in;
        countedOut += out;
        bulletin.count(in, out);
    }

    @Override
    public int write(MutableDirectBuffer packet, int offset, long nowNs) {
        if (subscription == null || !subscription.timeline().snapshot.downloaded) {
            return offset;
        }
        Timeline timeline = subscription.timeline();
        long position = timeline.bundles.start();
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
                bulletin.clockOffsetNs = sync.onSample(clock.timeNs(), clock.timeBase(), roundTripNs, nowNs);
                synchronised = true;
            }
            if (subscription != null) {
                subscription.timeline().serverTick = clock.tick();
                int rate = synchronised ? Math.min(clock.tickRate(), Protocol.MAX_TICK_RATE) : 0;
                bulletin.beat.publish(clock.tick() + 1, clock.timeNs() + clock.untilCloseNs(), rate);
            }
        }
        return clock.limit();
    }
}

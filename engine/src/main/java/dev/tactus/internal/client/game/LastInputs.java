package dev.tactus.internal.client.game;

import dev.tactus.internal.client.shared.ClientClock;
import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.client.shared.Welcome;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.EventReader;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Counter;
import dev.tactus.match.Status;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a client that is closing in its cluster until its last inputs are in bundles. Until then only the primary has
 * them, so the client must be there to send them to a standby that takes over. It steps nothing and calls no listener.
 */
final class LastInputs {
    /** Twice what a takeover should take. */
    private static final long LIMIT_NS = 2_000_000_000L;

    private static final long POLL_NS = 10_000_000;

    private final RecordReader bundles = new RecordReader(Protocol.BUNDLE_BYTES);
    private final EventReader event = new EventReader();
    private final ClientParts<?> parts;
    private final Timeline timeline;
    private final Welcome welcome;
    private long position;
    private int missing;

    private LastInputs(ClientParts<?> parts, ConfirmedSimulation<?> confirmed) {
        this.parts = parts;
        timeline = confirmed.timeline();
        welcome = confirmed.welcome();
        position = confirmed.nextPosition();
        missing = parts.inputs().unconfirmed();
    }

    /** Blocks the game's thread. It returns at once for a lone server, and for a match that has no ticks to wait for. */
    static void deliver(ClientParts<?> parts) {
        ConfirmedSimulation<?> confirmed = parts.follower().confirmed();
        Status status = parts.poller().status();
        if (confirmed != null
                && parts.shared().state().hasFallbacks()
                && !status.isClosed()
                && status.phase() != Status.Phase.WAITING
                && !confirmed.state().isPaused()) {
            try {
                new LastInputs(parts, confirmed).await(parts.follower().isReady() ? confirmed.subscription() : null);
            } catch (MalformedException e) {
                parts.platform().counters().increment(Counter.MALFORMED);
            }
        }
    }

    /** Takes the subscription that has been sent the inputs, if one has. */
    private void await(@Nullable Subscription opened) {
        ConnectionState connection = parts.shared().state();
        ClientClock clock = parts.shared().clock();
        long endNs = clock.nowNs() + LIMIT_NS;
        Subscription served = opened;
        while (isAnyMissing() && connection.phase().isOpen() && clock.nowNs() < endNs) {
            Subscription latest = Objects.requireNonNull(connection.subscription());
            if (latest.timeline() != timeline || !latest.welcome().continues(welcome)) {
                return;
            } else if (!latest.equals(served)) {
                served = latest;
                Outbound stream = parts.inputs().open(latest);
                parts.shared().inbox().postReady(latest, stream, parts.inputs().firstNumbers());
            }
            parts.platform().work();
            parts.platform().await(POLL_NS);
            parts.platform().receive();
        }
    }

    /** Reads the bundles that have come. No input follows a pause or the end. */
    private boolean isAnyMissing() {
        DirectBuffer bundle = bundles.peek(timeline.bundles(), position);
        for (; bundle != null && missing > 0; bundle = bundles.peek(timeline.bundles(), position)) {
            position += StreamBuffer.HEADER_BYTES + bundle.capacity();
            for (event.begin(bundle); event.next(); ) {
                switch (event.type()) {
                    case HELD, COMMAND, REFUSED -> missing -= welcome.localOf(event.player()) >= 0 ? 1 : 0;
                    case PAUSED, CLOSED -> missing = 0;
                    default -> {}
                }
            }
        }
        return missing > 0;
    }
}

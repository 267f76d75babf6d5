package dev.tactus.bench.load;

import dev.tactus.bench.harness.ChecksumSimulation;
import dev.tactus.game.Event;
import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.internal.client.network.ClientAgent;
import dev.tactus.internal.client.network.ClientCredentials;
import dev.tactus.internal.client.shared.CrossingPoints;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.InputEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.connection.AeronClientPlatform;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.trace.LinkFactory;
import dev.tactus.internal.trace.Tracer;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Statistics;
import dev.tactus.match.Status;
import java.util.SplittableRandom;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A player that costs the server what any other does, and the load generator much less. It has the engine's own network
 * half, with a socket and keys of its own, and sends the inputs of {@link ChecksumGame}. It drops the bundles unread.
 */
final class LightClient {
    private final UnsafeBuffer draft = new UnsafeBuffer(new byte[Protocol.INPUT_MESSAGE_BYTES]);
    private final MessageHeaderEncoder header = new MessageHeaderEncoder();
    private final InputEncoder input = new InputEncoder();
    private final StreamBuffer inputs = new StreamBuffer(Limits.QUEUED_INPUT_BYTES, 0);
    private final ChecksumSimulation anyState = new ChecksumSimulation();
    private final ChecksumGame game = new ChecksumGame();
    private final SplittableRandom random;
    private final ClientPlatform platform;
    private final CrossingPoints shared;

    private @Nullable Outbound outbound;
    private long dueNs;

    /** Begins to join. */
    LightClient(String server, ClientOptions options, SplittableRandom random) {
        this.random = random;
        platform = AeronClientPlatform.create(server, options.settings());
        Identity identity = Identity.ofClient(platform, game.id(), options);
        Mailbox mailbox = new Mailbox(platform::wakeAgent);
        shared = new CrossingPoints(platform, mailbox);
        ClientAgent agent = new ClientAgent(
                platform,
                options,
                new ClientCredentials(platform, game, options, identity),
                LinkFactory.ofClient(platform.counters(), new Tracer(), 0),
                mailbox,
                shared);
        shared.inbox().deliverTo(agent);
        platform.start(agent);
    }

    /** Tells the server that it has stepped what has come, and sends the inputs that are due, if it still sends any. */
    void cycle(boolean sendsInputs) {
        Subscription subscription = shared.state().subscription();
        if (subscription == null || !subscription.timeline().snapshot().isDownloaded()) {
            return;
        }
        long nowNs = shared.clock().nowNs();
        shared.inbox().onPoll(nowNs);
        Timeline timeline = subscription.timeline();
        timeline.onStepped(timeline.receivedTick());
        timeline.bundles().release(timeline.bundles().end());

        if (outbound == null) {
            outbound = new Outbound(subscription.stream(), inputs, 0);
            shared.inbox().postReady(subscription, outbound, new long[] {
                subscription.welcome().seats().get(0).lastInput() + 1
            });
            dueNs = nowNs + SampleInputs.gapNs(random);
        }
        for (; sendsInputs && nowNs >= dueNs; dueNs += SampleInputs.gapNs(random)) {
            send(outbound, nowNs + shared.clock().offsetNs());
        }
    }

    boolean hasJoined() {
        return outbound != null;
    }

    /** Whether the server has acknowledged every input. */
    boolean isDelivered() {
        return outbound != null && outbound.isDelivered();
    }

    /** Why it has dropped out, or null. */
    @Nullable
    Status end() {
        return shared.state().endStatus();
    }

    long count(Counter counter) {
        return platform.counters().get(counter);
    }

    Statistics statistics() {
        return shared.statistics().copy(0, 0, 0);
    }

    /** Says goodbye, and waits for that. */
    void close() {
        shared.inbox().postLeave(Reason.GOODBYE, "");
        platform.close();
    }

    private void send(Outbound stream, long serverNs) {
        Event.Kind kind = SampleInputs.kind(random);
        byte[] payload = game.sampleInput(0, kind, anyState, random);
        input.wrapAndApplyHeader(draft, 0, header)
                .type(kind == Event.Kind.HELD ? EventType.HELD : EventType.COMMAND)
                .timeUs(serverNs / 1_000 & 0xFFFF_FFFFL)
                .putPayload(payload, 0, payload.length);
        inputs.release(stream.delivered());
        inputs.append(draft, input.limit());
        platform.wakeAgent();
    }
}

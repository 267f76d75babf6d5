package dev.tactus.internal.client;

import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.game.Simulation;
import dev.tactus.internal.filecodec.Side;
import dev.tactus.internal.link.PacketBuffers;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.trace.Tracer;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Sizes;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Statistics;
import dev.tactus.match.Status;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The game's side of a client: checks its calls, and hands them on.
 *
 * @param <S> the game's state
 */
public final class JoinedClient<S extends Simulation> implements Client<S> {
    private final UnsafeBuffer wrapper = new UnsafeBuffer(new byte[0]);
    private final ClientPlatform platform;
    private final Context context;
    private final ClientAgent agent;
    private final Bulletin bulletin;
    private final ClientListener<S> listener;
    private final Inputs inputs;
    private final Scribe scribe;
    private final Prediction<S> prediction;
    private final Participation<S> participation;
    private final Poller<S> poller;
    private boolean polling;
    private boolean released;
    private boolean disconnected;

    /** Starts connecting. The identity is released when the status turns closed. */
    public JoinedClient(
            ClientPlatform platform,
            Game<S> game,
            ClientOptions options,
            Identity identity,
            ClientListener<S> listener,
            CounterOrigin origin) {
        this.platform = platform;
        this.listener = listener;
        byte[] instance = new byte[Long.BYTES];
        platform.randomBytes(instance);
        bulletin = new Bulletin();
        context = new Context(
                platform,
                game,
                options,
                identity,
                origin,
                ByteBuffer.wrap(instance).getLong(),
                platform.nowNs(),
                new Mailbox(platform),
                bulletin,
                new PacketBuffers(platform.counters()),
                new Tracer());
        agent = new ClientAgent(context);
        InputQueue queue = new InputQueue(origin.position());
        prediction = new Prediction<>(context, game, listener, queue);
        inputs = new Inputs(queue, prediction);
        scribe = new Scribe(context);
        participation = new Participation<>(context, agent, game, listener, inputs, scribe, prediction);
        poller = new Poller<>(context, agent, listener, inputs, scribe, prediction, participation);
        context.tracer().open(platform, options.settings(), Side.CLIENT, game.id(), scribe::onError);
        platform.start(agent);
    }

    @Override
    public long hold(byte[] held) {
        wrapper.wrap(held);
        return hold(wrapper, 0, held.length);
    }

    @Override
    public long hold(DirectBuffer buffer, int offset, int length) {
        checkInput("A held input", length, Limits.HELD_BYTES);
        return status().isClosed() ? NOT_QUEUED : submitted(inputs.hold(buffer, offset, length, serverNs()));
    }

    @Override
    public long send(byte[] command) {
        return sendAt(Sequencer.NEXT_TICK, command);
    }

    @Override
    public long send(DirectBuffer buffer, int offset, int length) {
        return sendAt(Sequencer.NEXT_TICK, buffer, offset, length);
    }

    @Override
    public long sendAt(long tick, byte[] command) {
        wrapper.wrap(command);
        return sendAt(tick, wrapper, 0, command.length);
    }

    @Override
    public long sendAt(long tick, DirectBuffer buffer, int offset, int length) {
        checkInput("A command", length, Limits.COMMAND_BYTES);
        Follower<S> follower = participation.follower();
        if (status().isClosed() || (follower != null && follower.state().isClosed())) {
            return NOT_QUEUED;
        }
        return submitted(inputs.send(tick, buffer, offset, length, serverNs()));
    }

    @Override
    public void signal(byte[] value) {
        wrapper.wrap(value);
        signal(wrapper, 0, value.length);
    }

    @Override
    public void signal(DirectBuffer buffer, int offset, int length) {
        checkInput("A signal", length, Limits.SIGNAL_BYTES);
        if (!status().isClosed() && bulletin.signals.put(buffer, offset, length)) {
            platform.wakeAgent();
        }
    }

    @Override
    public int poll() {
        if (polling) {
            throw new IllegalStateException("A listener cannot poll the client that calls it");
        }
        if (status().isClosed()) {
            if (!released) {
                // Inline, a goodbye that is still on its way depends on this.
                platform.receive();
                platform.work();
            }
            return 0;
        }
        polling = true;
        try {
            platform.receive();
            return poller.advance();
        } catch (MalformedException e) {
            context.count(Counter.MALFORMED);
            poller.leave(Reason.BAD_DATA, Statuses.badData(MalformedException.describe(e)));
            return 0;
        } catch (Throwable e) {
            poller.leave(Reason.FAILED, "The game failed: " + e);
            throw e;
        } finally {
            polling = false;
            if (status().isClosed()) {
                context.identity().release();
            }
            if (!released) {
                platform.work();
            }
        }
    }

    @Override
    public void await(long timeoutNs) {
        long idleNs = status().isClosed() ? timeoutNs : participation.idleNs(context.nowNs());
        if (!released && idleNs > 0) {
            // Never so long that the game would seem to have stopped polling.
            platform.await(Math.min(Math.min(timeoutNs, idleNs), Protocol.REPEAT_NS));
        }
    }

    @Override
    public Status status() {
        return poller.status();
    }

    @Override
    public boolean hasState() {
        return participation.follower() != null;
    }

    @Override
    public S state() {
        loaded();
        return prediction.state();
    }

    @Override
    public S confirmedState() {
        return loaded().simulation();
    }

    @Override
    public void setPredictionEnabled(boolean value) {
        prediction.setEnabled(value);
    }

    @Override
    public boolean isPredictionEnabled() {
        return prediction.isEnabled();
    }

    @Override
    public int player() {
        Follower<S> follower = participation.follower();
        return follower == null || follower.player() < 0 ? NO_PLAYER : follower.player();
    }

    @Override
    public String name(int player) {
        return hasState() ? loaded().state().roster().name(player) : "";
    }

    @Override
    public long tick() {
        return prediction.tick();
    }

    @Override
    public long confirmedTick() {
        Follower<S> follower = participation.follower();
        return follower == null ? 0 : follower.state().tick();
    }

    @Override
    public int tickRate() {
        Follower<S> follower = participation.follower();
        return follower == null ? 0 : follower.state().tickRate();
    }

    @Override
    public double tickFraction() {
        return poller.tickFraction();
    }

    @Override
    public Statistics statistics() {
        Subscription latest = bulletin.subscription;
        return new Figures(
                bulletin.roundTripNs,
                bulletin.jitterNs,
                bulletin.lossDown,
                bulletin.lossUp,
                bulletin.bytesDown.get(),
                bulletin.bytesUp.get(),
                latest == null ? 0 : latest.timeline().ticksBehind(),
                inputs.queued(),
                participation.progress(),
                bulletin.laggards);
    }

    @Override
    public long count(Counter counter) {
        return platform.counters().get(counter);
    }

    @Override
    public String fingerprint() {
        return context.identity().fingerprint();
    }

    @Override
    public Optional<String> serverFingerprint() {
        return agent.serverKey();
    }

    @Override
    public void close() {
        if (released) {
            return;
        }
        released = true;
        try {
            poller.leave(Reason.GOODBYE, Statuses.LEFT);
        } finally {
            disconnect();
        }
        scribe.deliver(listener);
    }

    /**
     * The part of {@link #close} that calls no listener, for a shutdown hook: says goodbye and finishes the files. The
     * listener hears of it in the game's next poll or close.
     */
    public void disconnect() {
        if (!disconnected) {
            disconnected = true;
            poller.sayGoodbye(Reason.GOODBYE, Statuses.LEFT);
            platform.close();
            context.identity().release();
            context.tracer().close();
        }
        scribe.close();
    }

    private Follower<S> loaded() {
        Follower<S> follower = participation.follower();
        if (follower == null) {
            throw new IllegalStateException(
                    "The client has no state yet, so ask hasState() first. " + status().message());
        }
        return follower;
    }

    private void checkInput(String what, int length, int limit) {
        if (context.options().isSpectator()) {
            throw new IllegalStateException("A spectator has no inputs and no signal");
        }
        Sizes.check(what, length, limit);
    }

    private long submitted(long id) {
        if (id != NOT_QUEUED) {
            platform.work();
            platform.wakeAgent();
        }
        return id;
    }

    private long serverNs() {
        return context.nowNs() + bulletin.clockOffsetNs;
    }
}

package dev.tactus.bench.load;

import dev.tactus.bench.harness.KeyPressLatencies;
import dev.tactus.game.Event;
import dev.tactus.game.Simulation;
import dev.tactus.game.Tick;
import dev.tactus.internal.sample.Sampler;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Counter;
import dev.tactus.match.Outcome;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One client that sends sample inputs in an open loop: each is due at a seeded random time, even if earlier ones have
 * not come back.
 *
 * @param <S> the game's state
 */
final class LoadClient<S extends Simulation> implements ClientListener<S> {
    private final Long2LongHashMap dueNsById = new Long2LongHashMap(Long.MIN_VALUE);
    private final Sampler<S> sampler;
    private final SplittableRandom random;
    private final LoadRecorder recorder;
    private final LongSupplier clockNs;
    private final Client<S> client;
    private @Nullable KeyPressLatencies presses;
    private long dueNs;
    private boolean joined;
    private boolean inputsStopped;
    private boolean gone;

    LoadClient(
            Function<ClientListener<S>, Client<S>> join,
            Sampler<S> sampler,
            SplittableRandom random,
            LoadRecorder recorder,
            LongSupplier clockNs) {
        this.sampler = sampler;
        this.random = random;
        this.recorder = recorder;
        this.clockNs = clockNs;
        client = join.apply(this);
    }

    Client<S> client() {
        return client;
    }

    /** Also reports each input, and each step of the others' inputs, to {@code value}. */
    void reportTo(KeyPressLatencies value) {
        presses = value;
    }

    /** Steps what has come, and sends what is due. */
    void cycle() {
        client.poll();
        sendDue();
    }

    /** The same in the order of a game's frame, which sends first. */
    void frame() {
        sendDue();
        client.poll();
    }

    private void sendDue() {
        long nowNs = clockNs.getAsLong();
        if (!joined && client.status().isLive()) {
            joined = true;
            dueNs = nowNs + SampleInputs.gapNs(random);
            recorder.onJoined();
        }
        for (; joined && !inputsStopped && nowNs - dueNs >= 0; dueNs += SampleInputs.gapNs(random)) {
            send(nowNs);
        }
    }

    boolean hasJoined() {
        return joined;
    }

    /** Stops sending inputs. */
    void stopInputs() {
        inputsStopped = true;
    }

    /** Whether it has stopped sending, has no outstanding input, and has checked at least one hash. */
    boolean mayLeave() {
        return inputsStopped && dueNsById.isEmpty() && client.count(Counter.HASH_CHECKS) > 0;
    }

    /**
     * Reports its counters to the {@link LoadRecorder}, with outstanding inputs as lost. Another thread may then close
     * the client.
     */
    void leave() {
        gone = true;
        if (client.status().isClosed()) {
            recorder.onDropout(client.status().message());
        }
        recorder.onLost(dueNsById.size());
        recorder.onGone(
                client.count(Counter.HASH_CHECKS), client.count(Counter.DESYNCS), client.count(Counter.RECONNECTS));
    }

    @Override
    public void onTick(S state, Tick tick) {
        if (presses != null) {
            presses.onStepped(client.player(), tick, clockNs.getAsLong());
        }
    }

    @Override
    public void onInput(long id, Outcome outcome) {
        if (gone || !dueNsById.containsKey(id)) {
            return;
        }
        long wasDueNs = dueNsById.remove(id);
        switch (outcome) {
            case APPLIED -> {
                recorder.onApplied(wasDueNs, clockNs.getAsLong());
                if (presses != null) {
                    presses.onApplied(client.player(), client.confirmedTick(), wasDueNs);
                }
            }
            case SUPERSEDED -> {}
            // Only inputs that the game accepts are sent, so a refusal is a loss too.
            case REFUSED, UNKNOWN -> recorder.onLost(1);
        }
    }

    private void send(long nowNs) {
        Event.Kind kind = SampleInputs.kind(random);
        boolean held = kind == Event.Kind.HELD;
        byte[] payload = sampler.input(client.player(), kind, client.state());
        if (payload == null) {
            return;
        }
        long id = held ? client.hold(payload) : client.send(payload);
        recorder.onSent(dueNs, nowNs);
        if (id != Client.NOT_QUEUED) {
            dueNsById.put(id, dueNs);
        } else if (!held) {
            recorder.onLost(1);
        }
    }
}

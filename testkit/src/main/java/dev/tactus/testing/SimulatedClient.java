package dev.tactus.testing;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Reason;
import dev.tactus.game.Simulation;
import dev.tactus.internal.sample.Sampler;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.DesyncReport;
import dev.tactus.match.LocalPlayer;
import dev.tactus.match.Status;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A client of a {@link SimulatedMatch}, with its machine and what is known of its desyncs.
 *
 * @param <S> the game's state
 */
final class SimulatedClient<S extends Simulation> {
    private static final Set<Reason> INTENDED = Set.of(Reason.GOODBYE, Reason.KICKED, Reason.BANNED, Reason.REPLACED);
    private static final int SHOWN_DIFFERENCES = 5;

    final ClientNode node;
    final Client<S> client;
    boolean crashed;

    private final String name;
    private final boolean spectator;
    private @Nullable DesyncReport firstReport;
    private @Nullable Sampler<S> sampler;
    private boolean playing;
    private long checksBefore;

    SimulatedClient(ClientNode node, Game<S> game, ClientOptions options, ClientListener<S> listener) {
        this.node = node;
        name = options.name();
        spectator = options.isSpectator();
        client = node.join(game, options, capturingFirstReport(listener));
    }

    /** Starts or stops made-up inputs, which come at random times unrelated to ticks. */
    void autoplay(Game<S> game, SplittableRandom random, boolean value) {
        if (spectator) {
            throw new IllegalStateException(name + " is a spectator, and cannot play");
        }
        playing = value;
        if (sampler == null) {
            sampler = new Sampler<>(game, random.nextLong());
            for (LocalPlayer player : client.localPlayers()) {
                play(player, sampler, random.split());
            }
        }
    }

    /** Notes how many hashes the client has compared so far, for {@link #isSettled}. */
    void markHashChecks() {
        checksBefore = client.count(Counter.HASH_CHECKS);
    }

    /**
     * Whether it is known if this client is in sync. A playing client needs two hashes after {@link #markHashChecks},
     * because the first may be of an earlier tick.
     */
    boolean isSettled() {
        if (crashed || client.status().isClosed() || firstReport != null) {
            return true;
        }
        Status.Phase phase = client.status().phase();
        long checks = client.count(Counter.HASH_CHECKS);
        return client.count(Counter.DESYNCS) == 0
                && (phase == Status.Phase.ENDED
                        || (phase == Status.Phase.PAUSED && checks > 0)
                        || checks >= checksBefore + 2);
    }

    /** Why this client fails {@link SimulatedMatch#assertInSync}, if it does. */
    Optional<String> failure() {
        Status status = client.status();
        if (firstReport != null) {
            return Optional.of(name + " was out of sync by tick " + firstReport.firstDifferingTick()
                    + ". After tick " + firstReport.comparedTick() + ":"
                    + firstReport.differences().stream()
                            .limit(SHOWN_DIFFERENCES)
                            .map(line -> "\n  " + line)
                            .collect(Collectors.joining()));
        } else if (client.count(Counter.DESYNCS) > 0) {
            return Optional.of(name + " was out of sync.");
        } else if (crashed || (status.isClosed() ? INTENDED.contains(status.reason()) : isSettled())) {
            return Optional.empty();
        }
        return Optional.of(name + " is not in the match, but " + status.phase() + ": " + status.message());
    }

    private void play(LocalPlayer player, Sampler<S> inputs, SplittableRandom random) {
        double perSecond = Sampler.HELD_PER_SECOND + Sampler.COMMANDS_PER_SECOND;
        if (playing && !client.lobby().isEmpty()) {
            player.setReady(true);
        }
        if (playing && client.status().isLive()) {
            boolean held = random.nextDouble(perSecond) < Sampler.HELD_PER_SECOND;
            byte[] payload = inputs.input(player.player(), held ? Event.Kind.HELD : Event.Kind.COMMAND, client.state());
            if (payload != null && held) {
                player.hold(payload);
            } else if (payload != null) {
                player.send(payload);
            }
        }
        if (!client.status().isClosed()) {
            node.after(
                    Duration.ofNanos((long) (random.nextDouble(2e9) / perSecond)), () -> play(player, inputs, random));
        }
    }

    /**
     * Wraps the game's listener to keep the first desync report. A proxy also forwards methods that are added later.
     */
    @SuppressWarnings("unchecked")
    private ClientListener<S> capturingFirstReport(ClientListener<S> listener) {
        Class<?>[] types = {ClientListener.class};
        return (ClientListener<S>) Proxy.newProxyInstance(types[0].getClassLoader(), types, (proxy, method, args) -> {
            if (firstReport == null && method.getName().equals("onRepair")) {
                firstReport = (DesyncReport) args[0];
            }
            try {
                return method.invoke(listener, args);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }
}

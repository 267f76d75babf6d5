package dev.tactus.testing;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.jvm.JvmOptions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/**
 * The real server and clients on a simulated network, without sockets or threads. Time is virtual, so a minute of play
 * takes as long as its ticks take to compute, and the same seed and calls give the same run.
 *
 * <pre>{@code
 * try (var match = SimulatedMatch.host(GAME, ServerOptions.of(Settings.defaults()), 42)) {
 *     var lossy = SimulatedLink.roundTrip(Duration.ofMillis(150)).withLoss(0.05);
 *     for (String name : List.of("Ann", "Bob", "Cy", "Di")) {
 *         match.setAutoplay(match.join(ClientOptions.named(name), lossy), true);
 *     }
 *     match.run(Duration.ofSeconds(60));
 *     match.assertInSync();
 * }
 * }</pre>
 *
 * <p>The match polls the server and the clients by itself, and what the game or a listener throws comes out of the call
 * that let time pass. All of it belongs to one thread. Desync reports go to disk only if {@code report.directory} is
 * set. A method that takes a client throws {@link IllegalArgumentException} for one of another match.
 *
 * <p>A test may run the game's own loop: {@code Client.awaitFrame} lets simulated time pass, during which the match
 * neither polls nor autoplays that client. No key is stored, but a client that joins under the same name after a close
 * or a crash gets its seat back.
 *
 * @param <S> the game's state
 */
public final class SimulatedMatch<S extends Simulation> implements AutoCloseable {
    private static final Duration IN_FLIGHT = Duration.ofSeconds(1);
    private static final Duration SYNC_TIMEOUT = Duration.ofSeconds(60);

    private final List<SimulatedClient<S>> clients = new ArrayList<>();
    private final Game<S> game;
    private final SimulatedNetwork network;
    private final SplittableRandom random;
    private final Server<S> server;
    private final int hashInterval;

    private SimulatedMatch(Game<S> game, ServerOptions options, long seed, ServerListener<S> listener) {
        this.game = game;
        random = new SplittableRandom(seed);
        network = new SimulatedNetwork(random.nextLong());
        hashInterval = options.settings().get(Settings.HASH_INTERVAL);
        server = network.server().host(game, options.withSettings(withoutReports(options.settings())), listener);
    }

    /** As {@link #host(Game, ServerOptions, long, ServerListener)}, without a listener. */
    public static <S extends Simulation> SimulatedMatch<S> host(Game<S> game, ServerOptions options, long seed) {
        return host(game, options, seed, new ServerListener<>() {});
    }

    /**
     * Starts a server, which the caller must close. Its address and port are ignored.
     *
     * @param seed decides the losses, the clocks, the made-up inputs, and the world unless the settings have a seed
     */
    public static <S extends Simulation> SimulatedMatch<S> host(
            Game<S> game, ServerOptions options, long seed, ServerListener<S> listener) {
        JvmOptions.require();
        return new SimulatedMatch<>(game, options, seed, listener);
    }

    /** The server, for the host's controls. */
    public Server<S> server() {
        return server;
    }

    /** As {@link #join(ClientOptions, SimulatedLink, ClientListener)}, without a listener. */
    public Client<S> join(ClientOptions options, SimulatedLink link) {
        return join(options, link, new ClientListener<>() {});
    }

    /** Adds a player or spectator on a machine of their own, who connects as time passes. */
    public Client<S> join(ClientOptions options, SimulatedLink link, ClientListener<S> listener) {
        ClientOptions quiet = options.withSettings(withoutReports(options.settings()));
        SimulatedClient<S> joined = new SimulatedClient<>(network.newClient(link.conditions), game, quiet, listener);
        clients.add(joined);
        return joined.client;
    }

    /**
     * Starts or stops each local player's inputs from {@link Game#sampleInput}: about 10 held inputs and 5 commands a second. In a
     * lobby the player says that they are ready.
     *
     * @throws IllegalStateException for a spectator
     */
    public void setAutoplay(Client<S> client, boolean playing) {
        joined(client).autoplay(game, random, playing);
    }

    /** Changes a client's link. What is under way still arrives. */
    public void setLink(Client<S> client, SimulatedLink link) {
        joined(client).node.set(link.conditions);
    }

    /** Keeps a client's game from polling for a while, as loading a level does. */
    public void stall(Client<S> client, Duration length) {
        joined(client).node.stall(length);
    }

    /** Ends a client's process without a goodbye. Do not use the client afterwards. */
    public void crash(Client<S> client) {
        SimulatedClient<S> joined = joined(client);
        joined.crashed = true;
        joined.node.crash();
    }

    /**
     * Lets time pass.
     *
     * @throws IllegalArgumentException if the length is negative
     */
    public void run(Duration length) {
        network.run(notNegative(length));
    }

    /**
     * Lets time pass until a condition holds.
     *
     * @throws AssertionError if it still does not after the limit
     */
    public void runUntil(BooleanSupplier condition, Duration limit) {
        if (!network.runUntil(condition, notNegative(limit))) {
            throw new AssertionError("The condition did not hold within " + limit.toMillis() + " simulated ms");
        }
    }

    /** The simulated time since the server started. */
    public Duration elapsed() {
        return Duration.ofNanos(network.elapsedNs());
    }

    /**
     * Plays on until every client has compared a new hash with the server's, or is at the match's end or in a pause. It
     * waits for a simulated minute and two hash intervals at most.
     *
     * @throws AssertionError if a client has ever been out of sync, with the fields that differed; if one was refused,
     *     dropped or is not playing, unless it left, crashed or was removed by the host; or if none has compared a hash
     */
    public void assertInSync() {
        network.run(IN_FLIGHT);
        clients.forEach(SimulatedClient::markHashChecks);
        Duration limit = SYNC_TIMEOUT.plusSeconds(
                2L * hashInterval / Math.max(1, server.room().tickRate()));
        network.runUntil(() -> clients.stream().allMatch(SimulatedClient::isSettled), limit);
        List<String> failures =
                clients.stream().flatMap(joined -> joined.failure().stream()).toList();
        if (!failures.isEmpty()) {
            throw new AssertionError(String.join("\n", failures));
        }
        if (clients.stream().allMatch(joined -> joined.client.count(Counter.HASH_CHECKS) == 0)) {
            throw new AssertionError("No client has compared a hash with the server's");
        }
    }

    /** Closes every client and the server. It throws what {@link Server#close} would. */
    @Override
    public void close() {
        try {
            clients.stream().filter(joined -> !joined.crashed).forEach(joined -> joined.client.close());
        } finally {
            server.close();
        }
    }

    private SimulatedClient<S> joined(Client<S> client) {
        return clients.stream()
                .filter(joined -> joined.client.equals(client))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("That client has not joined this match"));
    }

    private static Duration notNegative(Duration length) {
        if (length.isNegative()) {
            throw new IllegalArgumentException("Time cannot run backwards: " + length);
        }
        return length;
    }

    private static Settings withoutReports(Settings settings) {
        return settings.isSet(Settings.REPORT_DIRECTORY)
                ? settings
                : settings.with(Settings.REPORT_DIRECTORY, Optional.empty());
    }
}

package dev.tactus.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Tick;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.replay.Playback;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Member;
import dev.tactus.match.Replay;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A server of {@link TextWorld} on the simulated network, with helpers to join it and a record of what its listener
 * hears.
 */
final class ServerFixture implements ServerListener<TextWorld> {
    static final long MS = 1_000_000;
    static final Conditions CLEAN = Conditions.roundTrip(ofMillis(50));
    static final Settings DEFAULTS = Settings.defaults().with(Settings.REPORT_DIRECTORY, Optional.empty());

    final SimulatedNetwork network;
    final TextWorld.Rules rules;
    final PeerLog log;
    final List<String> desynced = new ArrayList<>();
    final Map<Long, Integer> rates = new LinkedHashMap<>();
    final List<Long> savedTicks = new ArrayList<>();
    final List<String> fileErrors = new ArrayList<>();
    final List<Path> crashReplays = new ArrayList<>();
    final List<String> chat = new ArrayList<>();
    final List<String> droppedCommands = new ArrayList<>();
    final Server<TextWorld> server;
    final Room room;

    Runnable onEnd = () -> {};

    private final CounterOrigin origin;

    ServerFixture() {
        this(DEFAULTS);
    }

    ServerFixture(Settings settings) {
        this(ServerOptions.of(settings));
    }

    ServerFixture(Settings settings, int terrainBytes) {
        this(new SimulatedNetwork(1), ServerOptions.of(settings), terrainBytes, CounterOrigin.ZERO);
    }

    ServerFixture(ServerOptions options) {
        this(new SimulatedNetwork(1), options, 64, CounterOrigin.ZERO);
    }

    ServerFixture(SimulatedNetwork network, ServerOptions options, int terrainBytes, CounterOrigin origin) {
        this(network, options, TextWorld.Rules.withTerrain(terrainBytes), origin);
    }

    ServerFixture(SimulatedNetwork network, ServerOptions options, TextWorld.Rules rules, CounterOrigin origin) {
        this(network, options, rules, origin, null);
    }

    /** If {@code listener} is not null, it gets the server's callbacks instead of this fixture. */
    ServerFixture(
            SimulatedNetwork network,
            ServerOptions options,
            TextWorld.Rules rules,
            CounterOrigin origin,
            @Nullable ServerListener<TextWorld> listener) {
        this.network = network;
        this.origin = origin;
        this.rules = rules;
        log = new PeerLog(network::elapsedNs);
        ServerNode node = network.server();
        server = node.drive(Peers.host(
                node.platform(options.settings().get(Settings.THREADING)),
                rules,
                options,
                listener == null ? this : listener,
                origin));
        room = server.room();
    }

    /** Kills this server, unless it has closed, and starts another at its address. */
    ServerFixture restart(ServerOptions options) {
        network.replaceServer();
        return new ServerFixture(network, options, rules.terrainBytes, origin);
    }

    /** Opens a save, a replay or a report of this game. What it plays is recorded in {@code heard}. */
    Replay<TextWorld> replay(Path file, PeerLog heard) {
        return Playback.open(file, TextWorld.Rules.withTerrain(rules.terrainBytes), heard.listener());
    }

    /** Plays a file to its end. */
    PeerLog play(Path file) {
        PeerLog heard = new PeerLog(() -> 0);
        try (Replay<TextWorld> replay = replay(file, heard)) {
            while (replay.tick() < replay.lastTick()) {
                assertThat(replay.step()).isTrue();
            }
            assertThat(replay.step()).isFalse();
        }
        assertThat(heard.desyncs).isEmpty();
        return heard;
    }

    long lastTickOf(Path file) {
        try (Replay<TextWorld> replay = replay(file, new PeerLog(() -> 0))) {
            return replay.lastTick();
        }
    }

    /** Joins over a clean link, and waits until the client is live. */
    ScenarioClient join(String name) {
        return join(name, CLEAN);
    }

    ScenarioClient join(String name, Conditions conditions) {
        return awaitLive(dial(network.newClient(conditions), ClientOptions.named(name)));
    }

    ScenarioClient join(String name, Settings settings) {
        return awaitLive(dial(ClientOptions.named(name).withSettings(settings)));
    }

    /** Joins over a clean link, and waits until the client has the world and sees the lobby. */
    ScenarioClient enterLobby(ClientOptions options) {
        ScenarioClient member = dial(options);
        await(() -> member.client.hasState() && !member.client.lobby().isEmpty(), ofSeconds(5));
        return member;
    }

    ScenarioClient awaitLive(ScenarioClient player) {
        await(() -> player.isLive() || player.isClosed(), ofSeconds(20));
        assertThat(player.client.status().isLive())
                .as(player.client.status().toString())
                .isTrue();
        return player;
    }

    /** Waits until the client has closed, which takes 2 seconds at most. */
    ScenarioClient awaitRefusal(ScenarioClient player) {
        await(player::isClosed, ofSeconds(2));
        return player;
    }

    /** Starts a client on a clean link, and returns at once. */
    ScenarioClient dial(ClientOptions options) {
        return dial(network.newClient(CLEAN), options);
    }

    ScenarioClient dial(ClientNode node, ClientOptions options) {
        return dial(node, options, same -> {});
    }

    ScenarioClient dial(ClientNode node, ClientOptions wanted, Consumer<TextWorld.Rules> change) {
        // Reports would otherwise be written under the working directory.
        ClientOptions options = wanted.settings().isSet(Settings.REPORT_DIRECTORY)
                ? wanted
                : wanted.withSettings(wanted.settings().with(Settings.REPORT_DIRECTORY, Optional.empty()));
        TextWorld.Rules own = TextWorld.Rules.withTerrain(rules.terrainBytes);
        change.accept(own);
        return new ScenarioClient(
                node,
                own,
                new PeerLog(network::elapsedNs),
                listener -> node.drive(Peers.join(node.platform(options.settings()), own, options, listener, origin)));
    }

    void run(long millis) {
        network.run(ofMillis(millis));
    }

    /** Runs until the condition holds, fails if it does not within the limit, and returns the milliseconds that it took. */
    long await(BooleanSupplier condition, Duration limit) {
        long startNs = network.elapsedNs();
        assertThat(network.runUntil(condition, limit))
                .as("the condition holds within %s", limit)
                .isTrue();
        return (network.elapsedNs() - startNs) / MS;
    }

    /** Plays on for 3 seconds, and requires that these peers had the server's hash at every tick that they checked. */
    void assertAgree(ScenarioClient... players) {
        long tick = room.tick();
        run(3000);
        assertThat(desynced).isEmpty();
        for (ScenarioClient player : players) {
            assertThat(player.client.status().isLive())
                    .as(player.client.status().toString())
                    .isTrue();
            assertThat(player.log.hashes.keySet()).anyMatch(moment -> moment.tick() > tick);
            assertThat(log.hashes).containsAllEntriesOf(player.log.hashes);
            assertThat(player.reportedTwice).isEmpty();
        }
    }

    @Override
    public void onTick(Room from, TextWorld state, Tick tick) {
        log.onTick(state, tick);
    }

    @Override
    public void onEffect(Room from, Object effect, long tick) {
        log.effects.add(effect);
    }

    @Override
    public void onHash(Room from, long tick, long hash) {
        log.onHash(tick, hash);
    }

    @Override
    public void onTickRate(Room from, long tick, int tickRate) {
        rates.put(tick, tickRate);
    }

    @Override
    public void onDesync(Room from, Member member, long tick) {
        desynced.add(member.name());
        log.desyncs.add(tick);
    }

    @Override
    public void onChat(Room from, Member member, String text) {
        chat.add(member.name() + ": " + text);
    }

    @Override
    public void onCommandDropped(Room from, byte[] command) {
        droppedCommands.add(new String(command, UTF_8));
    }

    @Override
    public void onEnd(Room from, byte[] result) {
        log.results.add(new String(result, UTF_8));
        onEnd.run();
    }

    @Override
    public void onSave(Room from, long tick, Path file) {
        savedTicks.add(tick);
    }

    @Override
    public void onFileError(Room from, UncheckedIOException error) {
        fileErrors.add(error.getMessage());
    }

    @Override
    public void onFailure(Room from, Throwable cause, Optional<Path> replay) {
        replay.ifPresent(crashReplays::add);
    }
}

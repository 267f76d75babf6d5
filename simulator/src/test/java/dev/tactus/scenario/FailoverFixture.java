package dev.tactus.scenario;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Tick;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.simulate.SimulatedCluster;
import dev.tactus.internal.simulate.SimulatedCluster.ClusterMember;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.ObjLongConsumer;

/** Three servers of {@link TextWorld}, their players, and a record of every tick that any of them has stepped. */
final class FailoverFixture implements ServerListener<TextWorld> {
    static final Conditions LAN = Conditions.roundTrip(Duration.ofNanos(200_000));

    final SimulatedNetwork network;
    final SimulatedCluster<TextWorld> cluster;
    final List<ScenarioClient> players = new ArrayList<>();

    /** The ticks for which two peers had different bundles. */
    final Set<PeerLog.MatchTick> forks = new LinkedHashSet<>();

    /** The ticks that the servers' listeners have heard of, with any repetitions. */
    final List<Long> reportedTicks = new ArrayList<>();

    final List<String> results = new ArrayList<>();
    final List<String> droppedCommands = new ArrayList<>();
    final List<Long> takeovers = new ArrayList<>();
    private final Map<PeerLog.MatchTick, Long> digests = new HashMap<>();
    private final Map<ScenarioClient, List<String>> sent = new LinkedHashMap<>();
    private final int terrainBytes;
    private boolean sending = true;

    /** What the host does when it hears of a tick. */
    ObjLongConsumer<Room> reaction = (room, tick) -> {};

    FailoverFixture(Settings settings) {
        this(1, settings, 64, List.of());
    }

    FailoverFixture(long seed, Settings settings, int terrainBytes, List<ServerExtension> added) {
        this.terrainBytes = terrainBytes;
        network = new SimulatedNetwork(seed);
        cluster = new SimulatedCluster<>(
                network,
                TextWorld.Rules.withTerrain(terrainBytes),
                ServerOptions.of(settings.with(Settings.ROOM_ON_DEMAND, true)),
                this,
                added);
        for (int i = 0; i < 3; i++) {
            await(cluster.add(LAN).node().joined()::isDone, 20);
        }
        awaitProtected();
    }

    ClusterMember<TextWorld> primary() {
        return cluster.primaryOf(Room.MAIN).orElseThrow();
    }

    ClusterMember<TextWorld> standby() {
        return cluster.standbyOf(Room.MAIN).orElseThrow();
    }

    /** A server that is neither of those. */
    ClusterMember<TextWorld> spare() {
        return cluster.members().stream()
                .filter(member -> !member.equals(primary()) && !member.equals(standby()))
                .findAny()
                .orElseThrow();
    }

    Room room() {
        return primary().server().room();
    }

    /** Waits until the main room has a standby, and its clients know that. */
    void awaitProtected() {
        for (int tries = 0;
                cluster.primaryOf(Room.MAIN).isEmpty()
                        || cluster.standbyOf(Room.MAIN).isEmpty();
                tries++) {
            assertThat(tries).as("tenths of a second without a standby").isLessThan(300);
            run(100);
        }
        run(200);
    }

    ScenarioClient dial(ClientOptions options, Conditions conditions) {
        ClientNode node = network.newClient(conditions)
                .dialling(cluster.members().get(0).machine().name());
        TextWorld.Rules rules = TextWorld.Rules.withTerrain(terrainBytes);
        ScenarioClient player = new ScenarioClient(
                node,
                rules,
                new PeerLog(network::elapsedNs),
                listener -> node.join(rules, options.withSettings(ServerFixture.DEFAULTS), listener));
        rules.afterStep = tick -> note(player.client.confirmedState(), tick);
        players.add(player);
        return player;
    }

    /** Joins a player to a room, who sends a numbered command every 30 ms from then on. */
    ScenarioClient play(String name, String room, Conditions conditions) {
        ScenarioClient player = dial(ClientOptions.named(name).withRoom(room), conditions);
        await(player::isLive, 20);
        sent.put(player, new ArrayList<>());
        keepSending(player, name);
        return player;
    }

    ScenarioClient play(String name) {
        return play(name, Room.MAIN, ServerFixture.CLEAN);
    }

    ScenarioClient enterLobby(String name) {
        ScenarioClient member = dial(ClientOptions.named(name), ServerFixture.CLEAN);
        await(() -> member.client.hasState() && !member.client.lobby().isEmpty(), 5);
        return member;
    }

    /** Kills the main room's primary, and waits until the room has a standby again. */
    void killPrimary() {
        ClusterMember<TextWorld> dead = primary();
        cluster.crash(dead);
        run(1500);
        cluster.restart(dead);
        awaitProtected();
    }

    /** Requires that no tick was undone, that nobody needed a second snapshot, and that each command was applied once. */
    void assertNothingLost() {
        sending = false;
        run(3000);
        assertThat(forks).isEmpty();
        sent.forEach((player, commands) -> {
            assertThat(player.isLive()).as(player.client.status().toString()).isTrue();
            assertThat(player.loaded).as("snapshots").hasSize(1);
            assertThat(player.log.desyncs).isEmpty();
            assertThat(player.reportedTwice).isEmpty();
            Set<String> own = Set.copyOf(commands);
            assertThat(player.log.commands().stream().filter(own::contains).toList())
                    .isNotEmpty()
                    .isEqualTo(commands);
        });
    }

    /** The longest time since then for which a player stepped no tick, in milliseconds. */
    long longestGapMs(ScenarioClient player, long sinceNs) {
        long longestNs = 0;
        long lastNs = sinceNs;
        for (long steppedNs : player.log.steppedNs.values()) {
            longestNs = Math.max(longestNs, steppedNs - lastNs);
            lastNs = Math.max(lastNs, steppedNs);
        }
        return Math.max(longestNs, network.elapsedNs() - lastNs) / ServerFixture.MS;
    }

    void run(long millis) {
        network.run(ofMillis(millis));
    }

    void await(BooleanSupplier condition, int seconds) {
        assertThat(network.runUntil(condition, ofSeconds(seconds)))
                .as("the condition holds within %d s", seconds)
                .isTrue();
    }

    @Override
    public void onTick(Room room, TextWorld state, Tick tick) {
        note(state, tick);
        reportedTicks.add(tick.number());
        reaction.accept(room, tick.number());
    }

    @Override
    public void onTakeover(Room room, long tick) {
        takeovers.add(tick);
    }

    @Override
    public void onEnd(Room room, byte[] result) {
        results.add(new String(result, StandardCharsets.UTF_8));
    }

    @Override
    public void onCommandDropped(Room room, byte[] command) {
        droppedCommands.add(new String(command, StandardCharsets.UTF_8));
    }

    /** The digest covers every event so far with its time, so two peers agree on it only if their bundles were the same. */
    private void note(TextWorld state, Tick tick) {
        PeerLog.MatchTick key = new PeerLog.MatchTick(state.seed, state.parameters, tick.number());
        if (digests.computeIfAbsent(key, first -> state.digest) != state.digest) {
            forks.add(key);
        }
    }

    private void keepSending(ScenarioClient player, String name) {
        List<String> commands = Objects.requireNonNull(sent.get(player));
        String command = name + " " + commands.size();
        if (sending && !player.isClosed()) {
            if (player.send(command) != Client.NOT_QUEUED) {
                commands.add(command);
            }
            network.after(ofMillis(30), () -> keepSending(player, name));
        }
    }
}

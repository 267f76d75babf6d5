package dev.tactus.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Tick;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.Network;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.internal.wire.Origin;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Member;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A server of {@link World} on the simulated network, and whoever joins it. */
final class Table implements ServerListener<World> {
    static final long MS = 1_000_000;
    static final Conditions CLEAN = Conditions.roundTrip(ofMillis(50));
    static final Settings DEFAULTS = Settings.defaults();

    final Network network;
    final World.Rules rules = new World.Rules();
    final Log log;
    final List<String> desynced = new ArrayList<>();
    final Server<World> server;
    final Room room;

    private final Origin origin;

    Table() {
        this(DEFAULTS);
    }

    Table(Settings settings) {
        this(ServerOptions.of(settings));
    }

    Table(Settings settings, int terrainBytes) {
        this(new Network(1), ServerOptions.of(settings), terrainBytes, Origin.ZERO);
    }

    Table(ServerOptions options) {
        this(new Network(1), options, 64, Origin.ZERO);
    }

    Table(Network network, ServerOptions options, int terrainBytes, Origin origin) {
        this.network = network;
        this.origin = origin;
        rules.terrainBytes = terrainBytes;
        log = new Log(network::elapsedNs);
        ServerNode node = network.server();
        server = node.drive(
                Peers.host(node.platform(options.settings().get(Settings.THREADING)), rules, options, this, origin));
        room = server.room();
    }

    /** Joins over a clean link, and waits until the client is live. */
    Player seat(String name) {
        return seat(name, CLEAN);
    }

    Player seat(String name, Conditions conditions) {
        return live(dial(network.newClient(conditions), ClientOptions.named(name)));
    }

    Player live(Player player) {
        await(() -> player.isLive() || player.isClosed(), ofSeconds(20));
        assertThat(player.client.status().isLive())
                .as(player.client.status().toString())
                .isTrue();
        return player;
    }

    /** Waits until the client has closed, which takes 2 seconds at most. */
    Player refused(Player player) {
        await(player::isClosed, ofSeconds(2));
        return player;
    }

    /** Starts a client on a clean link, and returns at once. */
    Player dial(ClientOptions options) {
        return dial(network.newClient(CLEAN), options);
    }

    Player dial(ClientNode node, ClientOptions options) {
        return dial(node, options, same -> {});
    }

    Player dial(ClientNode node, ClientOptions options, Consumer<World.Rules> change) {
        World.Rules own = new World.Rules();
        own.terrainBytes = rules.terrainBytes;
        change.accept(own);
        return new Player(
                node,
                own,
                new Log(network::elapsedNs),
                listener -> node.drive(Peers.join(
                        node.platform(options.settings().get(Settings.THREADING)), own, options, listener, origin)));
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
    void assertAgree(Player... players) {
        long tick = room.tick();
        run(3000);
        assertThat(desynced).isEmpty();
        for (Player player : players) {
            assertThat(player.client.status().isLive())
                    .as(player.client.status().toString())
                    .isTrue();
            assertThat(player.log.hashes.keySet()).anyMatch(moment -> moment.tick() > tick);
            assertThat(log.hashes).containsAllEntriesOf(player.log.hashes);
            assertThat(player.reportedTwice).isEmpty();
        }
    }

    @Override
    public void onTick(Room from, World state, Tick tick) {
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
    public void onDesync(Room from, Member member, long tick) {
        desynced.add(member.name());
        log.desyncs.add(tick);
    }

    @Override
    public void onEnd(Room from, byte[] result) {
        log.results.add(new String(result, UTF_8));
    }
}

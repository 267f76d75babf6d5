package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Tick;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A server with several rooms, and what its listener heard of each. */
final class MultiRoomFixture implements ServerListener<TextWorld> {
    final List<String> heard = new ArrayList<>();
    final ServerFixture fixture;
    final Server<TextWorld> server;
    private final Map<String, PeerLog> logs = new HashMap<>();

    MultiRoomFixture(Settings settings) {
        this(ServerOptions.of(settings));
    }

    MultiRoomFixture(ServerOptions options) {
        this(new SimulatedNetwork(1), options);
    }

    private MultiRoomFixture(SimulatedNetwork network, ServerOptions options) {
        Settings given = options.settings();
        Settings onDemand = given.isSet(Settings.ROOM_ON_DEMAND) ? given : given.with(Settings.ROOM_ON_DEMAND, true);
        fixture = new ServerFixture(
                network, options.withSettings(onDemand), new TextWorld.Rules(), CounterOrigin.ZERO, this);
        server = fixture.server;
    }

    /** Kills this server, unless it has closed, and starts another at its address. */
    MultiRoomFixture restart(ServerOptions options) {
        fixture.network.replaceServer();
        return new MultiRoomFixture(fixture.network, options);
    }

    ScenarioClient dial(String name, String room) {
        return fixture.dial(ClientOptions.named(name).withRoom(room));
    }

    ScenarioClient join(String name, String room) {
        return fixture.awaitLive(dial(name, room));
    }

    ScenarioClient awaitRefusal(String room) {
        return fixture.awaitRefusal(dial("Eve", room));
    }

    Room room(String name) {
        return server.room(name).orElseThrow();
    }

    List<String> names() {
        return server.rooms().stream().map(Room::name).toList();
    }

    PeerLog log(String room) {
        return logs.computeIfAbsent(room, name -> new PeerLog(() -> 0));
    }

    void close(String name) {
        heard.remove("close " + name);
        assertThat(room(name).close()).isTrue();
        awaitHeard("close " + name);
    }

    void awaitHeard(String what) {
        fixture.await(() -> heard.contains(what), ofSeconds(10));
    }

    /** Plays on, and requires that a player is live and has the hashes of that room. */
    void assertAgrees(ScenarioClient player, String room) {
        fixture.run(2500);
        assertThat(player.isLive()).as(player.client.status().toString()).isTrue();
        assertThat(player.log.hashes).isNotEmpty();
        assertThat(log(room).hashes).containsAllEntriesOf(player.log.hashes);
    }

    @Override
    public void onOpen(Room room) {
        heard.add("open " + room.name());
    }

    @Override
    public void onClose(Room room) {
        heard.add("close " + room.name());
    }

    @Override
    public void onTick(Room room, TextWorld state, Tick tick) {
        log(room.name()).onTick(state, tick);
    }

    @Override
    public void onHash(Room room, long tick, long hash) {
        log(room.name()).onHash(tick, hash);
    }

    @Override
    public void onSlow(Room room, long behindNs) {
        heard.add("slow " + room.name());
    }

    @Override
    public void onFileError(Room room, UncheckedIOException error) {
        heard.add(error.getMessage());
    }

    @Override
    public void onFailure(Room room, Throwable cause, Optional<Path> replay) {
        heard.add("failure " + room.name() + ": " + cause.getMessage());
    }
}

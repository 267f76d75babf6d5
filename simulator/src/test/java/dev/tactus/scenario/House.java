package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Tick;
import dev.tactus.internal.simnet.Network;
import dev.tactus.internal.wire.Origin;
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
final class House implements ServerListener<World> {
    final List<String> heard = new ArrayList<>();
    final Table table;
    final Server<World> server;
    private final Map<String, Log> logs = new HashMap<>();

    House(Settings settings) {
        this(ServerOptions.of(settings));
    }

    House(ServerOptions options) {
        this(new Network(1), options);
    }

    private House(Network network, ServerOptions options) {
        Settings given = options.settings();
        Settings onDemand = given.isSet(Settings.ROOM_ON_DEMAND) ? given : given.with(Settings.ROOM_ON_DEMAND, true);
        table = new Table(network, options.withSettings(onDemand), new World.Rules(), Origin.ZERO, this);
        server = table.server;
    }

    /** Kills this server, unless it has closed, and starts another at its address. */
    House restart(ServerOptions options) {
        table.network.replaceServer();
        return new House(table.network, options);
    }

    Player dial(String name, String room) {
        return table.dial(ClientOptions.named(name).withRoom(room));
    }

    Player seat(String name, String room) {
        return table.live(dial(name, room));
    }

    Player refused(String room) {
        return table.refused(dial("Eve", room));
    }

    Room room(String name) {
        return server.room(name).orElseThrow();
    }

    List<String> names() {
        return server.rooms().stream().map(Room::name).toList();
    }

    Log log(String room) {
        return logs.computeIfAbsent(room, name -> new Log(() -> 0));
    }

    void close(String name) {
        heard.remove("close " + name);
        assertThat(room(name).close()).isTrue();
        awaitHeard("close " + name);
    }

    void awaitHeard(String what) {
        table.await(() -> heard.contains(what), ofSeconds(10));
    }

    /** Plays on, and requires that a player is live and has the hashes of that room. */
    void assertAgrees(Player player, String room) {
        table.run(2500);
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
    public void onTick(Room room, World state, Tick tick) {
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

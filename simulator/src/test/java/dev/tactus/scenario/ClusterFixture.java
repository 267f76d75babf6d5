package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.cluster.node.ClusterNode;
import dev.tactus.internal.cluster.record.MemoryRecordStore;
import dev.tactus.internal.cluster.record.RecordKind;
import dev.tactus.internal.cluster.record.RecordStore;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Outcome;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Servers of {@link TextWorld} that share a store in memory, on the simulated network. */
final class ClusterFixture {
    final SimulatedNetwork network = new SimulatedNetwork(1);
    final MemoryRecordStore store = new MemoryRecordStore(network::after);
    final List<Host> hosts = new ArrayList<>();
    final Settings settings;
    private int players;

    /** One run of a server, with what its listener has heard. */
    final class Host implements ServerListener<TextWorld> {
        final ServerNode machine;
        final MemoryRecordStore.Session session = store.connect();
        final ClusterNode node;
        final Server<TextWorld> server;
        final Map<String, Long> loadedTicks = new HashMap<>();
        final List<String> tookOver = new ArrayList<>();
        final List<String> fileErrors = new ArrayList<>();
        boolean running = true;

        Host(ServerNode machine, Settings own, TextWorld.Rules rules) {
            this.machine = machine;
            node = new ClusterNode(machine.platform(Threading.BACKGROUND), session, machine.name());
            server = machine.drive(node.host(rules, ServerOptions.of(own), this));
        }

        boolean has(String room) {
            return running && server.room(room).isPresent();
        }

        List<String> problems() {
            return node.figures().problems();
        }

        void crash() {
            running = false;
            machine.crash();
        }

        /** Drains and closes it, and returns whether no room was left. */
        boolean stop() {
            CompletableFuture<Boolean> drained = node.drain();
            await(drained::isDone, 25);
            running = false;
            server.close();
            session.close();
            return drained.join();
        }

        Host restart() {
            running = false;
            return start(network.replaceServer(machine), settings);
        }

        @Override
        public void onLoad(Room room, long tick, Path file) {
            loadedTicks.put(room.name(), tick);
        }

        @Override
        public void onTakeover(Room room, long tick) {
            tookOver.add(room.name());
        }

        @Override
        public void onFileError(Room room, UncheckedIOException error) {
            fileErrors.add(error.getMessage());
        }
    }

    ClusterFixture(Path directory, int servers, UnaryOperator<Settings> change) {
        settings = change.apply(ServerFixture.DEFAULTS
                .with(Settings.SERVER_KEY_FILE, Optional.of(directory.resolve("server.key")))
                .with(Settings.ROOM_ON_DEMAND, true));
        while (hosts.size() < servers) {
            add(settings);
        }
    }

    Host add(Settings own) {
        return start(network.newServer(), own);
    }

    /** Starts a server, and waits until it has joined or has failed to. */
    Host start(ServerNode machine, Settings own, TextWorld.Rules rules) {
        Host host = new Host(machine, own, rules);
        hosts.add(host);
        await(host.node.joined()::isDone, 20);
        return host;
    }

    private Host start(ServerNode machine, Settings own) {
        return start(machine, own, new TextWorld.Rules());
    }

    Host host(int index) {
        return hosts.get(index);
    }

    /** The one server that has a room open. */
    Host primaryOf(String room) {
        List<Host> found = hosts.stream().filter(host -> host.has(room)).toList();
        assertThat(found).as("servers with the room %s", room).hasSize(1);
        return found.get(0);
    }

    /** Waits until the records name a running server as the room's standby. */
    Host standbyOf(String room) {
        Supplier<Optional<Host>> standby =
                () -> Optional.ofNullable(store.read().room(room))
                        .flatMap(record -> hosts.stream()
                                .filter(host -> host.running && host.node.id().equals(record.standby()))
                                .findAny());
        await(() -> standby.get().isPresent(), 20);
        run(300);
        return standby.get().orElseThrow();
    }

    Host otherThan(Host... taken) {
        return hosts.stream()
                .filter(host -> host.running && !List.of(taken).contains(host))
                .findFirst()
                .orElseThrow();
    }

    ScenarioClient dial(Host entry, String room) {
        return dial(
                network.newClient(ServerFixture.CLEAN),
                entry,
                ClientOptions.named("p" + players++).withRoom(room));
    }

    ScenarioClient dial(ClientNode machine, Host entry, ClientOptions options) {
        TextWorld.Rules rules = new TextWorld.Rules();
        return new ScenarioClient(
                machine,
                rules,
                new PeerLog(network::elapsedNs),
                listener -> machine.dialling(entry.machine.name())
                        .join(
                                rules,
                                options.withSettings(
                                        options.settings().with(Settings.REPORT_DIRECTORY, Optional.empty())),
                                listener));
    }

    ScenarioClient join(Host entry, String room) {
        return awaitLive(dial(entry, room));
    }

    ScenarioClient awaitLive(ScenarioClient player) {
        settle(player);
        assertThat(player.isLive()).as(player.client.status().toString()).isTrue();
        return player;
    }

    /** Waits until a client is in the match or has been refused. */
    ScenarioClient settle(ScenarioClient player) {
        await(() -> player.isLive() || player.isClosed(), 30);
        return player;
    }

    /** Requires that each player's next command is applied, and that none has needed a second snapshot. */
    void assertPlayOn(ScenarioClient... players) {
        for (ScenarioClient player : players) {
            long id = player.send("on");
            await(() -> player.outcomes.containsKey(id) || player.isClosed(), 15);
            assertThat(player.outcomes.get(id))
                    .as(player.client.status().toString())
                    .isEqualTo(Outcome.APPLIED);
            assertThat(player.loaded).hasSize(1);
            assertThat(player.log.desyncs).isEmpty();
        }
    }

    /** Writes a record as an operator's command does. */
    void set(RecordKind kind, String name, @Nullable String value) {
        store.connect()
                .write(new RecordStore.Write(kind.key(name), RecordStore.ANY, value, false), new RecordStore.Answer() {
                    @Override
                    public void onResult(boolean written, RecordStore.Entry current) {}

                    @Override
                    public void onFailure(String problem) {
                        throw new AssertionError(problem);
                    }
                });
        run(20);
    }

    void run(long millis) {
        network.run(Duration.ofMillis(millis));
    }

    void await(BooleanSupplier condition, int seconds) {
        assertThat(network.runUntil(condition, ofSeconds(seconds)))
                .as("the condition holds within %d s", seconds)
                .isTrue();
    }
}

package dev.tactus.hosting;

import static dev.tactus.rig.CommandDigestGame.GAME;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.Tactus;
import dev.tactus.config.Setting;
import dev.tactus.config.Settings;
import dev.tactus.config.SettingsException;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.TickProbe;
import dev.tactus.rig.Await;
import dev.tactus.rig.CommandDigestGame;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game's own server, on a class path without Prometheus. */
class OwnServerTest {
    private static final ServerOptions OPTIONS =
            ServerOptions.of(Settings.defaults().with(Settings.PORT, 0));

    private final List<String> printed = new CopyOnWriteArrayList<>();

    @TempDir
    private Path directory;

    @Test
    void oneCallFollowsTheTickRateOfAFileUntilTheServerCloses() throws IOException {
        Setting<Integer> lives = Setting.ofInt("game.lives", 3, 1, 9);
        Path file = Files.writeString(directory.resolve("game.conf"), "port = 0\ntick-rate = 30\ngame.lives = 5\n");
        try (var server = Tactus.host(GAME, ServerOptions.of(Settings.load(file, lives)))) {
            SettingsWatcher.start(server, file, lives);

            Files.writeString(file, "port = 0\ntick-rate = 90\ngame.lives = 5\n");

            Await.until("the rate has changed", () -> server.room().tickRate() == 90);
            assertThat(threads("tactus-config")).hasSize(1);
            assertThatThrownBy(() -> SettingsWatcher.start(server, directory.resolve("typo.conf")))
                    .isInstanceOf(SettingsException.class)
                    .hasMessageContaining("typo.conf");
        }
        Await.until("the watcher has ended", () -> threads("tactus-config").isEmpty());
    }

    @Test
    void theConsoleReadsCommandsAndMayCloseTheServer() {
        Path save = directory.resolve("last one");
        String typed = "status\npause --room \033[2J\nsave \"" + save + "\"\nstop\n";
        try (var server = Tactus.host(GAME, OPTIONS)) {
            ServerConsole.start(server, new ByteArrayInputStream(typed.getBytes(UTF_8)), printed::add, server::close);

            Await.until("the console has ended", () -> threads("tactus-console").isEmpty());
            assertThat(server.room().phase()).isEqualTo(Room.Phase.CLOSED);
        }
        assertThat(printed.get(0)).matches("room +phase +tick.*");
        assertThat(printed.subList(2, printed.size()))
                .containsExactly(
                        "No room \"\\u001b[2J\" is open. status lists them.", "Saving the room \"main\".", "Stopping.");
        assertThat(save).isNotEmptyFile();
    }

    @Test
    void theConsoleTakesLinesFromTheHostUntilItIsClosed() {
        try (var server = Tactus.host(GAME, OPTIONS)) {
            ServerConsole console = ServerConsole.start(server, InputStream.nullInputStream(), printed::add, () -> {});

            console.execute("pause");
            Await.until("the room has paused", () -> server.room().phase() == Room.Phase.PAUSED);
            console.close();
            console.execute("resume");

            assertThat(printed).containsExactly("Pausing the room \"main\".");
        }
    }

    @Test
    void healthIsServedWithoutPrometheusByThreadsThatKeepNoJvmAlive() throws Exception {
        try (ServerMonitor monitor = ServerMonitor.listen("127.0.0.1", 0)) {
            monitor.addGauge("unserved", "Goes nowhere.", () -> 1);
            assertThat(get(monitor, "/health").statusCode()).isEqualTo(503);

            try (var server = monitor.host(GAME, OPTIONS)) {
                assertThat(get(monitor, "/health").body()).isEqualTo("{\"status\":\"ok\",\"problems\":[]}\n");
                server.room().save(Files.createFile(directory.resolve("file")).resolve("world"));
                Await.until("the save has failed", () -> monitor.health().level() == Health.Level.DEGRADED);

                assertThat(get(monitor, "/health").body())
                        .startsWith("{\"status\":\"degraded\",\"problems\":[\"Cannot");
                assertThat(get(monitor, "/metrics").statusCode()).isEqualTo(404);
                assertThat(get(monitor, "/metrics").body()).contains("tactus-metrics");
                assertThat(threads("HTTP-Dispatcher")).isNotEmpty().allMatch(Thread::isDaemon);
            }
        }
        Await.until("the monitor has ended", () -> threads("tactus-monitor").isEmpty());
    }

    @Test
    void aMonitoredServerStillCallsItsOwnListenerAndProbe() throws IOException {
        Set<String> heard = ConcurrentHashMap.newKeySet();
        TickProbe probe = new TickProbe() {
            @Override
            public void onLastSend(Room room, long tick, long scheduledNs) {
                heard.add("send");
            }
        };
        ServerListener<CommandDigestGame> listener = new ServerListener<>() {
            @Override
            public void onFileError(Room room, UncheckedIOException error) {
                heard.add("file");
            }
        };
        ServerMonitor monitor = ServerMonitor.create();
        try (Server<CommandDigestGame> server = monitor.host(GAME, OPTIONS.withProbe(probe), listener)) {
            server.room().save(Files.createFile(directory.resolve("file")).resolve("world"));

            Await.until("both have been called", () -> heard.size() == 2);

            assertThat(monitor.health().level()).isEqualTo(Health.Level.DEGRADED);
            assertThatIllegalStateException().isThrownBy(() -> monitor.host(GAME, OPTIONS));
        }
        assertThat(monitor.health().problems()).contains("Nobody can join. The server has stopped.");
    }

    private static HttpResponse<String> get(ServerMonitor monitor, String path) throws Exception {
        URI address = URI.create("http://127.0.0.1:" + monitor.port() + path);
        return HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofString());
    }

    private static List<Thread> threads(String name) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals(name))
                .toList();
    }
}

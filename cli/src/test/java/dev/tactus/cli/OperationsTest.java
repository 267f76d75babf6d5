package dev.tactus.cli;

import static dev.tactus.cli.MonitoringClient.get;
import static dev.tactus.cli.MonitoringClient.send;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.tactus.Tactus;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What {@code serve} tells an operator of its rooms, over HTTP and in its log, and what it takes from its file. */
class OperationsTest extends CommandFixture {

    /** Throws when a player named "bomb" joins, and blocks when one named "snail" joins, until it is released. */
    public static final class FaultyGame implements Game<FaultyGame>, Simulation {
        static final Semaphore LET_GO = new Semaphore(0);

        private boolean isCalm;

        @Override
        public String id() {
            return "moody";
        }

        @Override
        public int version() {
            return 1;
        }

        @Override
        public FaultyGame create(Setup setup) {
            return this;
        }

        @Override
        public void step(Tick tick) {
            for (Event event : tick.events()) {
                String name = !isCalm && event.kind() == Event.Kind.JOINED ? tick.name(event.player()) : "";
                if (name.equals("bomb")) {
                    throw new IllegalStateException("boom");
                } else if (name.equals("snail")) {
                    LET_GO.acquireUninterruptibly();
                }
            }
        }

        @Override
        public void save(StateWriter out) {}

        @Override
        public void load(StateReader in) {}
    }

    @Test
    void roomsOpenAndCloseInTheLogAndInTheMetrics() throws Exception {
        String room = "a\"} 1 \\ \u00e9";
        String label = "{room=\"a\\\"} 1 \\\\ \u00e9\"}";
        CommandRun server = serve(" --metrics 0 --set room.on-demand=true --set room.linger=1s --set hash-interval=5");
        CommandRun bots = tactus("bots --json --count 2 --connect " + server.address() + " --room", room);
        bots.await("joined", 2);

        String metrics = awaitMetric(server, "tactus_room_players" + label + " 2.0");

        assertThat(text(server.event("metrics"), "bind")).isEqualTo("127.0.0.1");
        assertThat(metrics.lines())
                .contains("tactus_players 2.0", "tactus_healthy 1.0", "tactus_rooms{phase=\"running\"} 2.0");
        assertThat(metrics)
                .containsPattern("tactus_tick_lateness_seconds_count [1-9]")
                .contains("jvm_memory_used_bytes");
        String manual = Files.readString(Path.of("../docs/reference/operations.md"));
        Pattern.compile("(?m)^# TYPE tactus_(\\S+)")
                .matcher(metrics)
                .results()
                .forEach(type -> assertThat(manual)
                        .containsPattern("`(tactus_)?" + type.group(1).replace("_total", "")));

        bots.stop().exitsWith(0);

        assertThat(text(server.event("roomClosed"), "room")).isEqualTo(room);
        assertThat(awaitMetric(server, "tactus_rooms{phase=\"running\"} 1.0")).doesNotContain(label);
        assertThat(server.events().get(0)).isEqualTo(server.event("listening"));
        assertThat(text(server.event("roomOpened"), "room")).isEqualTo(room);
        assertThat(pairs(server.events("left"), "name", "room")).hasSize(2).containsValue(room);
        assertThat(pairs(server.events("left"), "name", "commandDigest"))
                .isEqualTo(pairs(bots.events("finished"), "name", "commandDigest"));
    }

    @Test
    void aFailedRoomDegradesTheServerAndOnlyTheMainOneFailsIt() throws Exception {
        CommandRun server = serve(faultyGameJar() + " --set room.on-demand=true --metrics 0 --set hash-interval=5");
        assertThat(get(server, "/health").body()).isEqualTo("{\"status\":\"ok\",\"problems\":[]}\n");

        try (Client<FaultyGame> calm = join(server, "calm", "quiet");
                Client<FaultyGame> bomb = join(server, "bomb", "side")) {
            assertThat(text(awaitWith(server, "failed", 1, calm, bomb), "room")).isEqualTo("side");
            HttpResponse<String> health = awaitHealth(server, "side");
            assertThat(health.statusCode()).isEqualTo(200);
            assertThat(health.body()).contains("degraded");

            try (Client<FaultyGame> second = join(server, "bomb", "main")) {
                assertThat(text(awaitWith(server, "failed", 2, calm, second), "room"))
                        .isEqualTo("main");
            }
            assertThat(awaitHealth(server, "failing").statusCode()).isEqualTo(503);
            assertThat(get(server, "/metrics").body().lines())
                    .contains("tactus_healthy 0.0", "tactus_match_failures_total 2.0");
            int hashes = server.events("hash").size();
            assertThat(text(server.await("hash", hashes + 1).get(hashes), "room"))
                    .isEqualTo("quiet");
        }
        assertThat(server.stop().exitsWith(1).err()).contains("in the room \"side\"", "boom");
    }

    @Test
    void aFailedMainRoomThatTheConsoleStartsAgainOutlivesTheOthers() throws Exception {
        CommandRun server =
                serve(faultyGameJar() + " --set room.on-demand=true --set room.linger=1s --set hash-interval=5");
        try (Client<FaultyGame> calm = join(server, "calm", "quiet")) {
            awaitWith(server, "joined", 1, calm);
            try (Client<FaultyGame> bomb = join(server, "bomb", "main")) {
                awaitWith(server, "failed", 1, calm, bomb);
            }
            // The calm room's hashes mark the time, in which the command sees the failure.
            awaitWith(server, "hash", server.events("hash").size() + 3, calm);
            server.type("start").event("commandAccepted");
        }
        server.event("roomClosed");

        server.await("hash", server.events("hash").size() + 3);

        assertThat(server.events("summary")).isEmpty();
        server.stop().exitsWith(1);
    }

    @Test
    void aSlowRoomIsNamed() throws Exception {
        CommandRun server =
                serve(faultyGameJar() + " --metrics 0 --set simulation-threads=2 --set room.on-demand=true");

        try (Client<FaultyGame> snail = join(server, "snail", "bog")) {
            JsonObject slow = awaitWith(server, "slow", 1, snail);

            assertThat(text(slow, "room")).isEqualTo("bog");
            assertThat(number(slow, "behindMs")).isGreaterThanOrEqualTo(1000);
            assertThat(awaitHealth(server, "bog").body()).contains("behind");
        } finally {
            FaultyGame.LET_GO.release();
        }
    }

    @Test
    void httpIsOffByDefaultAndHasTwoPathsToRead() throws Exception {
        assertThat(serve(" --seconds 0.1").exitsWith(0).events("metrics")).isEmpty();
        CommandRun server = serve(" --metrics 127.0.0.1:0");

        assertThat(get(server, "/-/healthy").statusCode()).isEqualTo(404);
        assertThat(send(server, "HEAD", "/health").statusCode()).isEqualTo(200);
        assertThat(send(server, "POST", "/health").statusCode()).isEqualTo(405);
    }

    @Test
    void aMetricsPortThatCannotBeHadGetsOneLineAndNoFile() throws IOException {
        String port = text(serve(" --metrics 0").event("metrics"), "port");

        assertThat(serve(" --set save.file=world --metrics " + port).failure(1)).contains(port, "in use");
        assertThat(directory.resolve("world")).doesNotExist();
        for (String bad : List.of("65536", "localhost", "::1:80")) {
            assertThat(serve(" --metrics " + bad).failure(2)).contains("HOST:PORT");
        }
    }

    @Test
    void anEditOfTheTickRateReachesEveryRoomWithoutAReconnectAndABadOneIsIgnored() throws IOException {
        Path file = Files.writeString(directory.resolve("server.conf"), "tick-rate = 60\n");
        CommandRun server = serve(" --config server.conf --set hash-interval=10 --set room.on-demand=true");
        CommandRun bot = tactus("bots --json --room side --set timeout.reconnect=1m --connect " + server.address());
        bot.event("joined");

        Files.writeString(file, "tick-rate = fast\n");
        assertThat(text(server.event("configRejected"), "reason")).contains("server.conf:1", "fast");
        assertThat(server.events("tickRate")).isEmpty();
        Files.writeString(file, "tick-rate = 100\n");

        assertThat(pairs(server.await("tickRate", 2), "room", "tickRate"))
                .containsEntry("main", "100")
                .containsEntry("side", "100");
        bot.await("hash", bot.events("hash").size() + 3);
        bot.stop().exitsWith(0);
        assertThat(bot.events("reconnected")).isEmpty();
        assertThat(number(bot.event("summary"), "desyncs")).isZero();
    }

    /** The jar only names the game, which the tests' class path has. */
    private String faultyGameJar() throws IOException {
        GameJars.write(directory.resolve("moody.jar"), FaultyGame.class.getName(), directory);
        return " --game-jar moody.jar";
    }

    /** Joins with a copy of the game that has no faults, so that only the server's simulation fails. */
    private static Client<FaultyGame> join(CommandRun server, String name, String room) {
        FaultyGame calm = new FaultyGame();
        calm.isCalm = true;
        return Tactus.join(server.address(), calm, ClientOptions.named(name).withRoom(room));
    }

    private static JsonObject awaitWith(CommandRun server, String event, int count, Client<?>... clients)
            throws Exception {
        for (int i = 0; i < 6000 && server.events(event).size() < count; i++) {
            for (Client<?> client : clients) {
                client.poll();
            }
            Thread.sleep(10);
        }
        return server.await(event, count).get(count - 1);
    }

    private static String awaitMetric(CommandRun server, String line) throws Exception {
        return awaitBody(server, "/metrics", line + "\n").body();
    }

    private static HttpResponse<String> awaitHealth(CommandRun server, String word) throws Exception {
        return awaitBody(server, "/health", word);
    }

    private static HttpResponse<String> awaitBody(CommandRun server, String path, String part) throws Exception {
        HttpResponse<String> response = get(server, path);
        for (int i = 0; i < 1200 && !response.body().contains(part); i++) {
            Thread.sleep(50);
            response = get(server, path);
        }
        assertThat(response.body()).contains(part);
        return response;
    }
}

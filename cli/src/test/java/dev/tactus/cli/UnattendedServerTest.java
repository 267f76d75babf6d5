package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A server whose terminal closes, whose log nobody reads, or whose scraper asks for odd things. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no signals")
class UnattendedServerTest extends CommandFixture {
    private final List<Process> servers = new ArrayList<>();
    private String address = "";

    @AfterEach
    void killServers() {
        servers.forEach(Process::destroyForcibly);
    }

    @Test
    void aClosedTerminalSavesAndSaysGoodbye() throws Exception {
        assumeTrue(
                new ProcessBuilder("sh", "-c", "kill -HUP $$").start().waitFor() != 0,
                "The tests were started with this signal ignored, as by nohup");
        Process server = start("");
        CommandRun bot = tactus("bots --json --connect " + address);
        long joined = number(bot.event("joined"), "tick");

        server.getInputStream().close();
        server.getErrorStream().close();
        signal("HUP", server);

        assertEndsWithASaveAfter(joined, server);
        assertThat(text(bot.event("lost"), "reason")).isEqualTo("server-closed");
    }

    @Test
    void underNohupAHangUpAndABrokenPipeChangeNothing() throws Exception {
        Process server = start("trap '' HUP; ");

        server.getInputStream().close();
        signal("HUP", server);

        playAndStop(server);
    }

    @Test
    void aLogThatNobodyReadsHoldsUpNeitherJoinsNorTheLastSave() throws Exception {
        Process server = start("");

        // Each is answered with some hundred bytes, so together they overfill any pipe.
        server.getOutputStream().write("status\nhelp\n".repeat(150).getBytes(StandardCharsets.UTF_8));
        server.getOutputStream().write("save asked\n".getBytes(StandardCharsets.UTF_8));
        server.getOutputStream().flush();
        for (int i = 0; i < 600 && Files.notExists(directory.resolve("asked")); i++) {
            Thread.sleep(100);
        }

        assertThat(directory.resolve("asked")).exists();
        playAndStop(server);
        assertThat(server.errorReader().lines()).anyMatch(line -> line.contains("Standard output did not take"));
    }

    @Test
    void aTemporaryFolderThatTheLocaleCannotSpellStopsNothing() throws Exception {
        playAndStop(start("export LC_ALL=C JDK_JAVA_OPTIONS=-Djava.io.tmpdir=$(printf '\\303\\205'); "));
    }

    @Test
    void metricsAreServedAsTextWhateverTheScraperAccepts() throws Exception {
        CommandRun server = serve(" --metrics 0");
        String protobuf = "application/vnd.google.protobuf;proto=io.prometheus.client.MetricFamily;encoding=delimited";
        String open = "application/openmetrics-text";

        assertServed(server, "text/plain", protobuf);
        assertServed(server, "text/plain", protobuf + ",text/plain;q=0.3");
        assertServed(server, "text/plain", "text/plain;escaping=bogus");
        assertServed(server, "text/plain", ";;,=,q=");
        assertServed(server, "text/plain", open + ";version=1.0.0;q=0,*/*");
        assertServed(server, "text/plain");
        assertServed(server, open, protobuf + ";q=0.6," + open + ";version=1.0.0;q=0.5,text/plain;q=0");
        assertServed(server, open, protobuf, open + ";escaping=bogus");
    }

    private static void assertServed(CommandRun server, String type, String... accepts) throws Exception {
        HttpResponse<String> response = MonitoringClient.send(server, "GET", "/metrics", accepts);

        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        assertThat(response.headers().firstValue("Content-Type").orElseThrow()).startsWith(type);
        assertThat(response.body()).contains("tactus_healthy", "tactus_log_lines_dropped_total 0");
    }

    private void playAndStop(Process server) throws Exception {
        CommandRun bot =
                tactus("bots --json --seconds 0.5 --connect " + address).exitsWith(0);
        signal("TERM", server);
        assertEndsWithASaveAfter(number(bot.event("joined"), "tick"), server);
    }

    private void assertEndsWithASaveAfter(long tick, Process server) throws Exception {
        assertThat(server.waitFor(60, TimeUnit.SECONDS)).as("the server ends").isTrue();
        assertThat(server.exitValue()).isZero();
        assertThat(number(tactus("replay --json world").exitsWith(0).event("summary"), "lastTick"))
                .isGreaterThanOrEqualTo(tick);
    }

    /** Starts a server whose streams are pipes, and reads no further than its first line. */
    private Process start(String before) throws IOException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", before + "exec \"$@\"", "sh"));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED", "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), TactusMain.class.getName()));
        command.addAll(List.of("serve --json --set port=0 --set save.file=world --set hash-interval=1".split(" ")));
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().putAll(environment);
        Process server = builder.start();
        servers.add(server);
        JsonObject listening =
                JsonParser.parseString(server.inputReader().readLine()).getAsJsonObject();
        address = "127.0.0.1:" + listening.get("port");
        return server;
    }

    private static void signal(String name, Process process) throws Exception {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor();
    }
}

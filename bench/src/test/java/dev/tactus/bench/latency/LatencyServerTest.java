package dev.tactus.bench.latency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tactus.bench.CollectingProgress;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.bench.harness.FrameLoop;
import dev.tactus.bench.harness.TaskGroup;
import dev.tactus.bench.harness.TrialFailure;
import dev.tactus.bench.latency.LatencyBench.Options;
import dev.tactus.bench.latency.LatencyBench.Row;
import dev.tactus.bench.latency.LatencyBench.Selection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LatencyServerTest {
    private static final Options BRIEF = new Options(100, 2, Duration.ZERO, Duration.ofSeconds(1), 1);

    private final LatencyServer server = LatencyServer.open(BenchLoopback.address(0));
    private final InetSocketAddress address = BenchLoopback.address(server.port());
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final TaskGroup tasks = new TaskGroup(() -> false);
    private final CollectingProgress<Row> out = new CollectingProgress<>();

    LatencyServerTest() {
        tasks.start("latency-server", () -> server.serve(tasks::isStopping, log::add));
    }

    @AfterEach
    void stop() {
        tasks.stop();
        server.close();
        tasks.check();
    }

    @Test
    void receiptsAndTicksComeBackFromTheServerEvenAfterAStrayConnection() throws IOException {
        try (Socket stray = new Socket(address.getAddress(), address.getPort())) {
            stray.getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
            tasks.require(() -> !log.isEmpty(), Duration.ofSeconds(10), "The refusal");
        }
        long[][] schedule = InputSchedule.of(BRIEF, 0);

        LatencyBench.run(BRIEF, selection(address, "tactus:sleep:inline", "tcp"), out);

        assertThat(log.get(0)).contains("not `tactus bench latency`");
        assertThat(out.rows).hasSize(2).allSatisfy(row -> {
            assertThat(row.problem()).matches(CollectingProgress.BUSY_MACHINE_PROBLEMS);
            assertThat(row.overheadUs().count()).isEqualTo(schedule[0].length + schedule[1].length);
            assertThat(row.overheadUs().p50()).isLessThan(row.latencyUs().p50());
            assertThat(row.remoteCpuPercent()).isNotNull();
        });
    }

    @Test
    void aRowThatWouldTakeTooMuchMemoryIsRefused() {
        Options huge = new Options(1000, 20, Duration.ZERO, Duration.ofSeconds(501), 1);

        assertThatExceptionOfType(TrialFailure.class)
                .isThrownBy(() -> new RemoteTrialServer(
                        address, new LatencyTrial(new TcpContender(), huge, FrameLoop.NONE, Duration.ZERO)))
                .withMessageContaining("The number of inputs in a row must be from 0 to 5000000");
    }

    @Test
    void aPortWithAnotherServiceEndsTheRunWithAdvice() throws IOException {
        try (ServerSocket other = new ServerSocket(0, 1, address.getAddress())) {
            tasks.start("other-service", () -> other.accept().close());

            assertThatExceptionOfType(UncheckedIOException.class)
                    .isThrownBy(() ->
                            LatencyBench.run(BRIEF, selection(BenchLoopback.address(other.getLocalPort()), "udp"), out))
                    .withMessageContaining("Run `tactus bench latency --listen` there");
        }
    }

    private static Selection selection(InetSocketAddress where, String... contenders) {
        return new Selection(List.of(contenders), EmulatedConditions.DIRECT, Optional.of(where));
    }
}

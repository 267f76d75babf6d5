package dev.tactus.bench.latency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tactus.bench.Collected;
import dev.tactus.bench.latency.LatencyBench.Field;
import dev.tactus.bench.latency.LatencyBench.Options;
import dev.tactus.bench.latency.LatencyBench.Row;
import dev.tactus.bench.relay.Conditions;
import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.Loopback;
import dev.tactus.bench.rig.TrialFailure;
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

    private final LatencyServer server = LatencyServer.open(Loopback.address(0));
    private final InetSocketAddress address = Loopback.address(server.port());
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final Crew crew = new Crew(() -> false);
    private final Collected<Row> out = new Collected<>();

    LatencyServerTest() {
        crew.start("latency-server", () -> server.serve(crew::isStopping, log::add));
    }

    @AfterEach
    void stop() {
        crew.stop();
        server.close();
        crew.check();
    }

    @Test
    void receiptsAndTicksComeBackFromTheServerEvenAfterAStrayConnection() throws IOException {
        try (Socket stray = new Socket(address.getAddress(), address.getPort())) {
            stray.getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
            crew.require(() -> !log.isEmpty(), Duration.ofSeconds(10), "The refusal");
        }
        long[][] schedule = Schedule.of(BRIEF, 0);

        LatencyBench.run(BRIEF, field(address, "tactus:sleep:inline", "tcp"), out);

        assertThat(log.get(0)).contains("not `tactus bench latency`");
        assertThat(out.rows).hasSize(2).allSatisfy(row -> {
            assertThat(row.problem()).matches(Collected.AT_WORST_THE_RATE);
            assertThat(row.overheadUs().count()).isEqualTo(schedule[0].length + schedule[1].length);
            assertThat(row.overheadUs().p50()).isLessThan(row.latencyUs().p50());
            assertThat(row.remoteCpuPercent()).isNotNull();
        });
    }

    @Test
    void aRowThatWouldTakeTooMuchMemoryIsRefused() {
        Options huge = new Options(1000, 20, Duration.ZERO, Duration.ofSeconds(501), 1);

        assertThatExceptionOfType(TrialFailure.class)
                .isThrownBy(() -> new RemoteEnd(address, new Trial(new TcpContender(), huge, Duration.ZERO)))
                .withMessageContaining("The number of inputs in a row must be from 0 to 5000000");
    }

    @Test
    void aPortWithAnotherServiceEndsTheRunWithAdvice() throws IOException {
        try (ServerSocket other = new ServerSocket(0, 1, address.getAddress())) {
            crew.start("other-service", () -> other.accept().close());

            assertThatExceptionOfType(UncheckedIOException.class)
                    .isThrownBy(
                            () -> LatencyBench.run(BRIEF, field(Loopback.address(other.getLocalPort()), "udp"), out))
                    .withMessageContaining("Run `tactus bench latency --listen` there");
        }
    }

    private static Field field(InetSocketAddress where, String... contenders) {
        return new Field(List.of(contenders), Conditions.DIRECT, Optional.of(where));
    }
}

package dev.tactus.internal.cluster.agones;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tactus.cluster.Agones;
import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.hosting.ServerMonitor;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.agrona.CloseHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An embedded server on loopback, in real time. */
class AgonesReporterTest {
    private static final long PATIENCE_NS = 60_000_000_000L;
    private static final Settings SETTINGS = Settings.defaults()
            .with(Settings.PORT, 0)
            .with(Settings.SERVER_KEY_FILE, Optional.empty())
            .with(Settings.REPORT_DIRECTORY, Optional.empty());

    private final ServerMonitor monitor = ServerMonitor.create();
    private volatile boolean broken;
    private StandInSidecar sidecar;
    private Server<BreakableGame> server;
    private Agones agones;

    private final class BreakableGame implements Simulation {
        @Override
        public void step(Tick tick) {
            if (broken) {
                throw new IllegalStateException("Broken by the test");
            }
        }

        @Override
        public void save(StateWriter out) {}

        @Override
        public void load(StateReader in) {}
    }

    @BeforeEach
    void start() throws IOException {
        sidecar = new StandInSidecar();
        server = monitor.host(Game.of("breakable", 1, setup -> new BreakableGame()), ServerOptions.of(SETTINGS));
        agones = Agones.connect(SETTINGS, sidecar.environment(), () -> false);
    }

    @AfterEach
    void stop() {
        CloseHelper.quietCloseAll(server, agones, sidecar);
    }

    @Test
    void aServerIsReportedFromReadyToShutdownAcrossAnOutageOfTheSidecar() throws IOException {
        agones.report(server, monitor);
        assertThatIllegalStateException().isThrownBy(() -> agones.report(server, monitor));
        await(() -> sidecar.state.equals("Ready"));
        assertThat(sidecar.annotations).containsEntry("agones.dev/sdk-fingerprint", server.fingerprint());

        sidecar.garbage = "<html>";
        server.openRoom("cave", new byte[0]).toCompletableFuture().join();
        awaitRound();
        sidecar.garbage = "";
        await(() -> sidecar.state.equals("Allocated") && sidecar.count == 1);

        server.close();
        agones.close();
        agones.close();
        assertThat(sidecar.calls).containsOnlyOnce("POST /shutdown").endsWith("POST /shutdown");
    }

    @Test
    void thePingsStopWhenTheMainRoomFails() {
        agones.report(server, monitor);
        await(() -> sidecar.calls.contains("POST /health"));

        broken = true;
        await(() -> server.room().phase() == Room.Phase.FAILED);
        // A round that began before the failure may still ping.
        awaitRound();
        int before = sidecar.calls.size();
        awaitRound();

        assertThat(List.copyOf(sidecar.calls).stream().skip(before)).doesNotContain("POST /health");
    }

    @Test
    void aServerThatWasNeverReportedIsNotShutDown() {
        agones.close();

        assertThat(sidecar.state).isEqualTo("Scheduled");
    }

    private void awaitRound() {
        long target = sidecar.calls("GET /gameserver") + 1;
        await(() -> sidecar.calls("GET /gameserver") >= target);
    }

    private static void await(BooleanSupplier condition) {
        long startNs = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - startNs).as("the time waited").isLessThan(PATIENCE_NS);
            LockSupport.parkNanos(10_000_000);
        }
    }
}

package dev.tactus.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.Tactus;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.monitor.HealthCheck.Status;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.rig.CommandDigestGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real inline server, whose ticks stall whenever the test does not serve it. */
class HealthCheckTest {
    private static final long S = 1_000_000_000L;

    private final ServerEventCounts counts = new ServerEventCounts();
    private final Server<CommandDigestGame> host = Tactus.host(
            CommandDigestGame.GAME,
            ServerOptions.of(Settings.defaults().with(Settings.PORT, 0).with(Settings.THREADING, Threading.INLINE)),
            new CountingListener<>(counts, new ServerListener<>() {}));
    private final Room room = host.room();
    private final HealthCheck health = new HealthCheck(host, counts);

    @AfterEach
    void close() {
        host.close();
    }

    @Test
    void ticksThatStallFailItUntilTheyGoOn() {
        serveUntil(() -> room.tick() > 1);
        health.check(0);

        assertThat(health.check(2 * S).status()).isNotEqualTo(Status.FAILING);
        assertThat(health.check(4 * S).status()).isEqualTo(Status.FAILING);
        assertThat(health.check(5 * S).problems()).containsExactly("The room \"main\" has had no tick for 5.0 s.");

        long stalledAt = room.tick();
        serveUntil(() -> room.tick() > stalledAt);
        assertThat(health.check(6 * S).status()).isNotEqualTo(Status.FAILING);
    }

    @Test
    void aServerThatNobodyCanJoinFailsItThoughNoTickIsDue() {
        room.pause();
        serveUntil(() -> room.phase() == Room.Phase.PAUSED && room.behindNs() == 0);

        host.close();

        assertThat(health.check(0).status()).isEqualTo(Status.FAILING);
        assertThat(health.check(0).problems()).contains("Nobody can join. The server has stopped.");
    }

    @Test
    void aPauseIsNoStall() {
        room.pause();
        serveUntil(() -> room.phase() == Room.Phase.PAUSED && room.behindNs() == 0);
        health.check(0);

        assertThat(health.check(60 * S).status()).isEqualTo(Status.OK);
    }

    @Test
    void aSaveThatFailsDegradesItForAWhile(@TempDir Path directory) throws IOException {
        room.pause();
        room.save(Files.createFile(directory.resolve("file")).resolve("world"));
        serveUntil(() -> counts.fileErrors() > 0 && room.phase() == Room.Phase.PAUSED && room.behindNs() == 0);

        assertThat(health.check(0).status()).isEqualTo(Status.DEGRADED);
        assertThat(health.check(S).problems()).singleElement().asString().contains("world");
        assertThat(health.check(600 * S).status()).isEqualTo(Status.OK);
    }

    private void serveUntil(BooleanSupplier condition) {
        long startNs = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - startNs).isLessThan(120 * S);
            host.await(S / 100);
            host.poll();
        }
    }
}

package dev.tactus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Reason;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.internal.relayserver.RelayMetric;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.relayserver.udp.RelayServer;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Statistics.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.agrona.CloseHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A real relay, host and guest on loopback. */
@Timeout(60)
class InviteOverUdpTest {
    private static final Game<Tally> GAME = Game.of("tally", 1, setup -> new Tally());

    private final RelayServer relay = RelayServer.start(RelayOptions.DEFAULTS, "127.0.0.1", 0);
    private final Settings settings = Settings.defaults()
            .with(Settings.BIND, "127.0.0.1")
            .with(Settings.PORT, 0)
            .with(Settings.TIMEOUT_RECONNECT, Duration.ofSeconds(8))
            .with(Settings.RELAY_ADDRESS, Optional.of("localhost:" + relay.port()));
    private Server<Tally> server;
    private Client<Tally> guest;

    @AfterEach
    void closeAll() {
        CloseHelper.closeAll(guest, server, relay);
    }

    @ParameterizedTest
    @EnumSource(Threading.class)
    void aGuestGoesDirectAndPlaysOnWithoutTheRelay(Threading threading) throws InterruptedException {
        join(host(settings.with(Settings.THREADING, threading)), settings.with(Settings.THREADING, threading));
        playUntil(() -> guest.status().isLive() && guest.statistics().path() == Path.DIRECT);

        relay.close();

        sendLargeCommand();
    }

    @Test
    void aLargeSnapshotAndTheHostsGoodbyeComeThroughTheRelay() throws InterruptedException {
        String code = host(settings);
        join(code, settings.with(Settings.RELAY_ONLY, true));
        playUntil(() -> guest.status().isLive());
        sendLargeCommand();
        assertThat(guest.statistics().path()).isEqualTo(Path.RELAYED);
        assertThat(relay.metrics().get(RelayMetric.FORWARDED_BYTES)).isGreaterThan(Tally.BALLAST_BYTES);

        server.close();
        assertThat(awaitClosed()).isEqualTo(Reason.SERVER_CLOSED);

        guest.close();
        join(code, settings);
        assertThat(awaitClosed()).isEqualTo(Reason.UNREACHABLE);
        assertThat(guest.status().message()).contains(code, "expired");
    }

    @Test
    void aMistypedCodeIsRefusedAtOnce() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> join("7K3M-9QXD-2WPA-HT5R-B8N", settings))
                .withMessageContaining("mistyped");
    }

    private String host(Settings own) throws InterruptedException {
        CompletableFuture<String> code = new CompletableFuture<>();
        server = Tactus.host(GAME, ServerOptions.of(own), new ServerListener<>() {
            @Override
            public void onInvite(String granted) {
                code.complete(granted);
            }
        });
        playUntil(code::isDone);
        assertThat(server.invite()).contains(code.join());
        return code.join();
    }

    private void join(String code, Settings own) {
        guest = Tactus.join(
                code, GAME, ClientOptions.named("Ada").withThrowawayKey().withSettings(own));
    }

    private void sendLargeCommand() throws InterruptedException {
        guest.send(new byte[4000]);
        playUntil(() -> guest.state().commands == 1);
        assertThat(guest.count(Counter.RECONNECTS)).isZero();
    }

    private Reason awaitClosed() throws InterruptedException {
        while (!guest.status().isClosed()) {
            guest.poll();
            Thread.sleep(1);
        }
        return guest.status().reason();
    }

    private void playUntil(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            server.poll();
            if (guest != null) {
                guest.poll();
                assertThat(guest.status().isClosed())
                        .as(guest.status().message())
                        .isFalse();
            }
            Thread.sleep(1);
        }
    }

    /** Counts commands. Its random ballast makes the snapshot take a bulk channel. */
    private static final class Tally implements Simulation {
        static final int BALLAST_BYTES = 256 * 1024;

        private final byte[] ballast = new byte[BALLAST_BYTES];
        private long commands;

        Tally() {
            new Random(1).nextBytes(ballast);
        }

        @Override
        public void step(Tick tick) {
            for (Event event : tick.events()) {
                commands += event.kind() == Event.Kind.COMMAND ? 1 : 0;
            }
        }

        @Override
        public void save(StateWriter out) {
            out.putLong("commands", commands);
            out.putBytes("ballast", ballast, 0, BALLAST_BYTES);
        }

        @Override
        public void load(StateReader in) {
            commands = in.getLong("commands");
            in.getBytes("ballast", ballast, 0, BALLAST_BYTES);
        }
    }
}

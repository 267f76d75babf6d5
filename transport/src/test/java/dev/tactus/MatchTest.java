package dev.tactus;

import static dev.tactus.rig.Table.SETTINGS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tactus.config.Idle;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Limits;
import dev.tactus.internal.gate.Frames;
import dev.tactus.internal.gate.Streams;
import dev.tactus.internal.platform.Lane;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Offline;
import dev.tactus.match.ServerOptions;
import dev.tactus.rig.Ledger;
import dev.tactus.rig.Relay;
import dev.tactus.rig.Scope;
import dev.tactus.rig.Table;
import dev.tactus.rig.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchTest {
    @RegisterExtension
    final Scope scope = new Scope();

    @ParameterizedTest
    @CsvSource({"BACKGROUND,SLEEP", "BACKGROUND,SPIN", "INLINE,SLEEP", "INLINE,SPIN"})
    void playersAgreeThoughOneJoinsLateAndOneLeaves(Threading threading, Idle idle) {
        Table table =
                scope.own(new Table(SETTINGS.with(Settings.THREADING, threading).with(Settings.IDLE, idle)));
        Client<Ledger> ada = table.join("Ada");
        Client<Ledger> bo = table.join("Bo");
        table.send(ada, new byte[] {1});
        table.send(bo, new byte[] {2});
        table.assertAllAgree();

        Client<Ledger> late = table.join("Late");
        table.send(late, new byte[] {3});
        table.leave(bo);

        table.playUntil("the leave is stepped", () -> late.state().leaves == 1);
        table.assertAllAgree();
        assertThat(late.state().joins).isEqualTo(3);
    }

    @Test
    void anOfflineMatchNeedsNoDriver() {
        Offline<Ledger> offline = scope.own(Tactus.offline(Ledger.GAME, ServerOptions.of(SETTINGS)));
        Client<Ledger> client = offline.join(ClientOptions.named("Ada"));

        client.send(new byte[] {1});

        Wait.until("the command is stepped", () -> client.poll() > 0 && client.state().commands == 1);
        assertThat(scope.drivers()).isEmpty();
    }

    @Test
    void aBundleLargerThanADatagramArrivesWhole() {
        Table table = scope.own(new Table(SETTINGS));
        Client<Ledger> ada = table.join("Ada");
        Client<Ledger> bo = table.join("Bo");
        byte[] command = new byte[Limits.COMMAND_BYTES];
        new Random(1).nextBytes(command);

        table.send(ada, command);

        table.assertAllAgree();
        assertThat(bo.state().largestTickBytes).isEqualTo(Limits.COMMAND_BYTES);
    }

    @Test
    void aLargeSnapshotComesOverTheBulkLaneDespiteLoss() throws IOException {
        int ballast = 8 << 20;
        Table table = scope.own(new Table(
                ServerOptions.of(SETTINGS.with(Settings.HASH_INTERVAL, 15)).withParameters(Ledger.ballastOf(ballast))));
        Relay relay = scope.own(new Relay(table.server.port()));
        Random random = new Random(2);
        relay.rule(packet -> random.nextInt(50) == 0 ? List.of() : List.of(packet.bytes()));

        table.send(table.join(relay.address(), "Ada"), new byte[] {1});

        table.assertAllAgree();
        int bulkBytes = relay.capture().stream()
                .filter(packet -> Frames.streamId(new UnsafeBuffer(packet.bytes())) == Streams.id(Lane.BULK))
                .mapToInt(packet -> packet.bytes().length)
                .sum();
        assertThat(bulkBytes).isGreaterThan(ballast);
        table.playUntil(
                "the bulk logs are freed",
                () -> scope.drivers().stream().allMatch(each -> Scope.bytes(each) < 19 << 20));
    }

    @ParameterizedTest
    @CsvSource({"::1, [::1]", "::, [::1]", "::, 127.0.0.1", "0.0.0.0, 0.0.0.0"})
    void playsOverIpv6AndOnWildcards(String bind, String host) throws IOException {
        assumeTrue(NetworkInterface.getByInetAddress(InetAddress.getByName("::1")) != null, "IPv6 is switched off");
        Table table = scope.own(new Table(SETTINGS.with(Settings.BIND, bind)));

        table.send(table.join(host + ":" + table.server.port(), "Ada"), new byte[] {1});

        table.assertAllAgree();
    }

    @Test
    void aPlayerWhoseAddressChangesKeepsTheSeatAndEveryCommand() throws IOException {
        Table table = scope.own(new Table(SETTINGS));
        Relay relay = scope.own(new Relay(table.server.port()));
        Client<Ledger> watcher = table.join("Watcher");
        Client<Ledger> mover = table.join(relay.address(), "Mover");
        int seat = mover.player();

        relay.rebind();
        table.send(mover, new byte[] {1});
        table.playUntil(
                "it is back",
                () -> mover.count(Counter.RECONNECTS) > 0 && mover.status().isLive());
        table.send(mover, new byte[] {2});

        table.assertAllAgree();
        assertThat(mover.player()).isEqualTo(seat);
        assertThat(watcher.state().leaves).isZero();
        assertThat(table.server.count(Counter.GATE_DROPS)).isPositive();
    }

    @Test
    void aCaptureShowsNoNamePasswordOrInput() throws IOException {
        Table table = scope.own(new Table(SETTINGS.with(Settings.PASSWORD, Optional.of("open sesame"))));
        Relay relay = scope.own(new Relay(table.server.port()));
        Client<Ledger> client = table.join(relay.address(), "Scheherazade");

        client.hold("forward and left".getBytes(ISO_8859_1));
        table.send(client, "attack at dawn".getBytes(ISO_8859_1));
        table.assertAllAgree();
        table.leave(client);

        assertThat(relay.capture()).hasSizeGreaterThan(20).allSatisfy(packet -> {
            assertThat(packet.bytes().length).isLessThanOrEqualTo(1200);
            assertThat(new String(packet.bytes(), ISO_8859_1))
                    .doesNotContain("Scheherazade", "open sesame", "forward and left", "attack at dawn");
        });
    }
}

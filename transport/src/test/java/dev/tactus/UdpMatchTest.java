package dev.tactus;

import static dev.tactus.rig.LoopbackMatch.SETTINGS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tactus.config.Idle;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Limits;
import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.platform.Lane;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Offline;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status;
import dev.tactus.rig.Await;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.LoopbackMatch;
import dev.tactus.rig.LossyProxy;
import dev.tactus.rig.TestResources;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class UdpMatchTest {
    @RegisterExtension
    final TestResources resources = new TestResources();

    @ParameterizedTest
    @CsvSource({"BACKGROUND,SLEEP", "BACKGROUND,SPIN", "INLINE,SLEEP", "INLINE,SPIN"})
    void playersAgreeThoughOneJoinsLateAndOneLeaves(Threading threading, Idle idle) {
        LoopbackMatch match = resources.own(
                new LoopbackMatch(SETTINGS.with(Settings.THREADING, threading).with(Settings.IDLE, idle)));
        Client<CommandDigestGame> ada = match.join("Ada");
        Client<CommandDigestGame> bo = match.join("Bo");
        match.send(ada, new byte[] {1});
        match.send(bo, new byte[] {2});
        match.assertAllAgree();

        Client<CommandDigestGame> late = match.join("Late");
        match.send(late, new byte[] {3});
        match.leave(bo);

        match.playUntil("the leave is stepped", () -> late.state().leaves == 1);
        match.assertAllAgree();
        assertThat(late.state().joins).isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource(Threading.class)
    void aLoopOfAwaitFramePlaysAndStillSleepsOnceClosed(Threading threading) {
        Server<CommandDigestGame> server =
                resources.own(Tactus.host(CommandDigestGame.GAME, ServerOptions.of(SETTINGS)));
        ClientOptions ada = ClientOptions.named("Ada").withSettings(SETTINGS.with(Settings.THREADING, threading));
        Client<CommandDigestGame> client =
                resources.own(Tactus.join("127.0.0.1:" + server.port(), CommandDigestGame.GAME, ada));

        client.send(new byte[] {1});
        Await.until("the command is stepped", () -> {
            client.awaitFrame(60);
            return client.poll() > 0 && client.state().commands == 1;
        });
        assertThatAnInterruptEndsTheWait(client);
        client.close();

        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long startNs = System.nanoTime();
        long cpuBeforeNs = threads.getCurrentThreadCpuTime();
        for (int frame = 0; frame < 11; frame++) {
            client.awaitFrame(20);
        }
        assertThat(System.nanoTime() - startNs).isGreaterThan(400_000_000);
        assertThat(threads.getCurrentThreadCpuTime() - cpuBeforeNs).isLessThan(100_000_000);
    }

    @Test
    void anInterruptEndsAnOfflineWaitForAFrame() {
        Offline<CommandDigestGame> offline =
                resources.own(Tactus.offline(CommandDigestGame.GAME, ServerOptions.of(SETTINGS)));

        assertThatAnInterruptEndsTheWait(offline.join(ClientOptions.named("Ada")));
    }

    /** Without the interrupt, these frames would take a minute. */
    private static void assertThatAnInterruptEndsTheWait(Client<?> client) {
        long startNs = System.nanoTime();
        Thread.currentThread().interrupt();
        for (int frame = 0; frame < 60; frame++) {
            client.awaitFrame(1);
        }
        assertThat(Thread.interrupted()).isTrue();
        assertThat(System.nanoTime() - startNs).isLessThan(30_000_000_000L);
    }

    @Test
    void anOfflineMatchNeedsNoDriver() {
        Offline<CommandDigestGame> offline =
                resources.own(Tactus.offline(CommandDigestGame.GAME, ServerOptions.of(SETTINGS)));
        Client<CommandDigestGame> client = offline.join(ClientOptions.named("Ada"));

        client.send(new byte[] {1});

        Await.until("the command is stepped", () -> client.poll() > 0 && client.state().commands == 1);
        assertThat(resources.drivers()).isEmpty();
    }

    @Test
    void aBundleLargerThanADatagramArrivesWhole() {
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS));
        Client<CommandDigestGame> ada = match.join("Ada");
        Client<CommandDigestGame> bo = match.join("Bo");
        byte[] command = new byte[Limits.COMMAND_BYTES];
        new Random(1).nextBytes(command);

        match.send(ada, command);

        match.assertAllAgree();
        assertThat(bo.state().largestTickBytes).isEqualTo(Limits.COMMAND_BYTES);
    }

    @Test
    void aLargeSnapshotComesOverTheBulkLaneDespiteLoss() throws IOException {
        int padding = 8 << 20;
        LoopbackMatch match =
                resources.own(new LoopbackMatch(ServerOptions.of(SETTINGS.with(Settings.HASH_INTERVAL, 15))
                        .withParameters(CommandDigestGame.ballastOf(padding))));
        LossyProxy proxy = resources.own(new LossyProxy(match.server.port()));
        Random random = new Random(2);
        proxy.rule(packet -> random.nextInt(50) == 0 ? List.of() : List.of(packet.bytes()));

        match.send(match.join(proxy.address(), "Ada"), new byte[] {1});

        match.assertAllAgree();
        int bulkBytes = proxy.capture().stream()
                .filter(packet -> AeronFrameParser.lane(new UnsafeBuffer(packet.bytes())) == Lane.BULK)
                .mapToInt(packet -> packet.bytes().length)
                .sum();
        assertThat(bulkBytes).isGreaterThan(padding);
        assertThat(proxy.clients()).hasSize(1);
        match.playUntil(
                "the bulk logs are freed",
                () -> resources.drivers().stream().allMatch(each -> TestResources.bytes(each) < 19 << 20));
    }

    @ParameterizedTest
    @CsvSource({"::1, [::1]", "::, [::1]", "::, 127.0.0.1", "0.0.0.0, 0.0.0.0", "0.0.0.0, 127.0.1.1", "::, 127.0.1.1"})
    void playsOverIpv6AndOnWildcards(String bind, String host) throws IOException {
        assumeTrue(NetworkInterface.getByInetAddress(InetAddress.getByName("::1")) != null, "IPv6 is switched off");
        assumeTrue(!host.equals("127.0.1.1") || OS.LINUX.isCurrentOs(), "Only Linux is sure to have that address");
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS.with(Settings.BIND, bind)));

        match.send(match.join(host + ":" + match.server.port(), "Ada"), new byte[] {1});

        match.assertAllAgree();
    }

    @Test
    void aPlayerWhoReconnectsKeepsTheSocketTheSeatAndEveryCommand() throws IOException {
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS));
        LossyProxy proxy = resources.own(new LossyProxy(match.server.port()));
        Client<CommandDigestGame> watcher = match.join("Watcher");
        Client<CommandDigestGame> mover = match.join(proxy.address(), "Mover");
        int seat = mover.player();

        proxy.cut(true);
        match.send(mover, new byte[] {1});
        match.playUntil("it has noticed", () -> mover.status().phase() == Status.Phase.RECONNECTING);
        proxy.cut(false);
        match.playUntil(
                "it is back",
                () -> mover.count(Counter.RECONNECTS) > 0 && mover.status().isLive());
        match.send(mover, new byte[] {2});

        match.assertAllAgree();
        assertThat(mover.player()).isEqualTo(seat);
        assertThat(watcher.state().leaves).isZero();
        assertThat(proxy.clients()).hasSize(1);
    }

    @Test
    void aCaptureShowsNoNamePasswordOrInput() throws IOException {
        LoopbackMatch match =
                resources.own(new LoopbackMatch(SETTINGS.with(Settings.PASSWORD, Optional.of("open sesame"))));
        LossyProxy proxy = resources.own(new LossyProxy(match.server.port()));
        Client<CommandDigestGame> client = match.join(proxy.address(), "Scheherazade");

        client.hold("forward and left".getBytes(ISO_8859_1));
        match.send(client, "attack at dawn".getBytes(ISO_8859_1));
        match.assertAllAgree();
        match.leave(client);

        assertThat(proxy.capture()).hasSizeGreaterThan(20).allSatisfy(packet -> {
            assertThat(packet.bytes().length).isLessThanOrEqualTo(1200 - 48);
            assertThat(new String(packet.bytes(), ISO_8859_1))
                    .doesNotContain("Scheherazade", "open sesame", "forward and left", "attack at dawn");
        });
    }
}

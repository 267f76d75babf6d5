package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.ServerFixture.MS;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Reason;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Status.Phase;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.agrona.LangUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A client stays connected while it makes progress, and otherwise closes with the cause. */
class ClientProgressTest {
    @ParameterizedTest
    @CsvSource({"2, 500", "2, 900", "2, 3000", "8, 500", "12, 100", "12, 500"})
    void aMachineThatCanKeepUpStaysHoweverRarelyItPolls(int stepMs, int drawMs) {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = slowPlayer(fixture, stepMs, drawMs);

        fixture.run(120_000);

        assertThat(ann.phase()).as(ann.client.status().message()).isEqualTo(Phase.LIVE);
        assertThat(ann.client.statistics().ticksBehind()).isLessThan(60L * (4 * drawMs + 1000) / 1000);
    }

    @ParameterizedTest
    @CsvSource({"20, 16", "20, 500"})
    void aMachineThatCannotKeepUpIsToldSo(int stepMs, int drawMs) {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = slowPlayer(fixture, stepMs, drawMs);

        fixture.await(ann::isClosed, ofSeconds(60));

        ann.assertClosed(Reason.TOO_SLOW, "This machine");
    }

    @Test
    void aWorldThatIsNeverUnpackedEndsTheDownload() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.TICK_RATE, 10));
        ScenarioClient ann = withSlowWork(fixture, task -> {});

        assertThat(fixture.await(ann::isClosed, ofSeconds(70))).isGreaterThan(60_000);

        ann.assertClosed(Reason.TIMEOUT, "Unpacking the world has stood still");
    }

    @Test
    void aRepairThatIsNeverUnpackedEndsToo() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.TICK_RATE, 10));
        AtomicBoolean works = new AtomicBoolean(true);
        ScenarioClient ann = fixture.awaitLive(withSlowWork(fixture, task -> {
            if (works.get()) {
                task.run();
            }
        }));

        works.set(false);
        ann.corrupt();
        fixture.await(ann::isClosed, ofSeconds(90));

        assertThat(ann.phases).contains(Phase.REPAIRING);
        ann.assertClosed(Reason.TIMEOUT, "stood still");
    }

    @Test
    void aClientWaitsLongForItsTurnButNotForEver() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.TICK_RATE, 1));
        ScenarioClient ann = fixture.dial(ClientOptions.named("Ann"));
        // The server saves the world for the snapshot, and then the task that compresses it never runs.
        fixture.network.server().setSimulationDelay(ofSeconds(1));
        fixture.await(() -> ann.phase() == Phase.DOWNLOADING, ofSeconds(5));
        fixture.network.server().setSlowWorkDelay(ofHours(1));

        assertThat(fixture.await(ann::isClosed, ofMinutes(31)))
                .isGreaterThan(ofMinutes(29).toMillis());

        ann.assertClosed(Reason.TIMEOUT, "has not begun to send the world");
    }

    @Test
    void aMatchThatIsPausedOrWaitingIsNoStall() {
        ServerFixture paused = new ServerFixture();
        paused.run(500);
        paused.room.pause();
        ServerFixture waiting = new ServerFixture(DEFAULTS.with(Settings.MIN_PLAYERS, 2));

        for (ServerFixture fixture : new ServerFixture[] {paused, waiting}) {
            ScenarioClient ann = fixture.dial(ClientOptions.named("Ann"));
            fixture.run(200_000);
            assertThat(ann.phase()).isIn(Phase.PAUSED, Phase.WAITING);
        }
    }

    @Test
    void aCheckedExceptionFromTheGameClosesTheClientLikeAnyOther() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        ann.rules.onStep = tick -> LangUtil.rethrowUnchecked(new IOException("from Kotlin"));

        assertThatThrownBy(() -> fixture.run(100)).hasMessage("from Kotlin");
        ann.assertClosed(Reason.FAILED, "from Kotlin");
    }

    @Test
    void aReportThatThrowsClosesTheClientWithTheCause(@TempDir Path directory) throws IOException {
        Path reports;
        try (FileSystem zip = FileSystems.newFileSystem(directory.resolve("reports.zip"), Map.of("create", "true"))) {
            reports = zip.getPath("/reports");
        }
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann", DEFAULTS.with(Settings.REPORT_DIRECTORY, Optional.of(reports)));

        ann.corrupt();
        fixture.await(ann::isClosed, ofSeconds(10));

        ann.assertClosed(Reason.FAILED, "ClosedFileSystemException");
    }

    /** A client whose game takes {@code stepMs} for each step, and {@code drawMs} between polls. */
    private static ScenarioClient slowPlayer(ServerFixture fixture, int stepMs, int drawMs) {
        ClientNode node = fixture.network.newClient(CLEAN);
        ScenarioClient player = fixture.dial(
                node, ClientOptions.named("Ann"), rules -> rules.onStep = tick -> fixture.network.spendNs(stepMs * MS));
        node.setFrameTime(ofHours(1));
        node.after(ofMillis(drawMs), new Runnable() {
            @Override
            public void run() {
                player.client.poll();
                node.after(ofMillis(drawMs), this);
            }
        });
        return player;
    }

    private static ScenarioClient withSlowWork(ServerFixture fixture, Executor slowWork) {
        ClientNode node = fixture.network.newClient(CLEAN);
        ClientPlatform machine = node.platform(Threading.BACKGROUND);
        ClientPlatform platform = (ClientPlatform) Proxy.newProxyInstance(
                ClientPlatform.class.getClassLoader(),
                new Class<?>[] {ClientPlatform.class},
                (proxy, method, arguments) ->
                        method.getName().equals("slowWork") ? slowWork : method.invoke(machine, arguments));
        TextWorld.Rules rules = new TextWorld.Rules();
        ClientOptions options = ClientOptions.named("Ann").withSettings(DEFAULTS);
        return new ScenarioClient(
                node,
                rules,
                new PeerLog(fixture.network::elapsedNs),
                listener -> node.drive(Peers.join(platform, rules, options, listener)));
    }
}

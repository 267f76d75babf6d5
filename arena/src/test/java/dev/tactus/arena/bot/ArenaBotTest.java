package dev.tactus.arena.bot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.arena.Arena;
import dev.tactus.arena.ArenaGame;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.game.Tick;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.DesyncReport;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bots against the real server, on the simulated network. */
class ArenaBotTest {
    private static final long MS = 1_000_000;
    private static final Conditions LINK = Conditions.roundTrip(Duration.ofMillis(50));
    private static final Duration PLAY = Duration.ofSeconds(10);

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final List<ObservedBot> bots = new ArrayList<>();
    private final Map<Integer, CommandDigest> sequenced = new HashMap<>();
    private final Map<Integer, List<Integer>> leftAt = new HashMap<>();
    private final Map<Long, Long> serverHashes = new HashMap<>();
    private Server<Arena> server;
    private Optional<Path> serverKey;
    private long joinedTick;
    private Settings botSettings = Settings.defaults();

    @TempDir
    private Path directory;

    @BeforeEach
    void host() {
        serverKey = Optional.of(directory.resolve("server.key"));
        server = network.server()
                .host(
                        ArenaGame.INSTANCE,
                        ServerOptions.of(Settings.defaults()
                                        .with(Settings.MAX_PLAYERS, 2)
                                        .with(Settings.SERVER_KEY_FILE, serverKey)
                                        .with(Settings.SEED, Optional.of(1L)))
                                .withParameters(ArenaGame.parameters(256 << 10)),
                        new ServerEvents());
    }

    private ObservedBot join(BotPlan plan, Conditions link) {
        ObservedBot bot = new ObservedBot(plan, network.newClient(link));
        bots.add(bot);
        return bot;
    }

    private void play(int seconds) {
        for (int ms = 0; ms < seconds * 1000; ms++) {
            bots.forEach(watched -> watched.bot.work());
            network.runNs(MS);
        }
    }

    @Test
    void twoBotsOnALossyLinkAgreeWithTheServerOnHashesCommandsAndPlaces() {
        join(BotPlan.of(1).playingFor(PLAY), LINK.withLoss(0.1));
        play(3);
        join(BotPlan.of(2).playingFor(PLAY), LINK.withLoss(0.1));
        play(20);

        assertThat(bots).allSatisfy(watched -> {
            BotReport report = watched.bot.report();
            assertThat(report.isClean()).as(report.toString()).isTrue();
            assertThat(report.commandsApplied())
                    .isEqualTo(report.commandsSent())
                    .isBetween(30L, 70L);
            assertThat(report.commandDigest())
                    .isEqualTo(sequenced.get(watched.player).value());
            assertThat(List.of(report.x(), report.y()))
                    .isEqualTo(leftAt.get(watched.player))
                    .isNotEqualTo(watched.spawn);
            assertThat(watched.hashes).hasSizeGreaterThanOrEqualTo(9);
            assertThat(serverHashes).containsAllEntriesOf(watched.hashes);
        });
    }

    @Test
    void latencyIsTheRoundTripAndTheWaitForATickAndLeavesOutTheWarmUp() {
        ObservedBot watched = join(BotPlan.of(1).playingFor(PLAY).warmingUpFor(Duration.ofSeconds(5)), LINK);
        play(15);

        var latencyNs = watched.bot.report().latencyNs();
        assertThat(latencyNs.getTotalCount()).isBetween(50L, 100L);
        assertThat(latencyNs.getMinValue()).isGreaterThanOrEqualTo(50 * MS);
        assertThat(latencyNs.getMaxValue()).isLessThan(72 * MS);
    }

    @Test
    void aPredictingBotSeesItsInputsWithinATickAndMeasuresThat() {
        ObservedBot plain = join(BotPlan.of(1).playingFor(PLAY), LINK);
        botSettings = botSettings.with(Settings.PREDICTION_ENABLED, true);
        ObservedBot predicting = join(BotPlan.of(2).playingFor(PLAY), LINK);
        play(15);

        BotReport report = predicting.bot.report();
        assertThat(report.isClean()).isTrue();
        assertThat(report.prediction().latencyNs().getTotalCount())
                .isEqualTo(report.latencyNs().getTotalCount())
                .isEqualTo(report.prediction().onPredictedTick());
        assertThat(report.prediction().latencyNs().getMaxValue()).isBetween(10 * MS, 20 * MS);
        assertThat(report.prediction().rollbacks()).isGreaterThan(50);
        assertThat(plain.bot.report().prediction().latencyNs().getTotalCount()).isZero();
    }

    @Test
    void anOutageCountsAgainstItsInputsAndEndsInAReconnection() {
        ObservedBot watched = join(BotPlan.of(1).playingFor(PLAY), LINK);
        play(5);
        watched.node.setCut(true);
        play(3);
        watched.node.setCut(false);
        play(10);

        BotReport report = watched.bot.report();
        assertThat(report.isClean()).as(report.toString()).isTrue();
        assertThat(watched.reconnections).isEqualTo(1);
        assertThat(report.latencyNs().getCountBetweenValues(1000 * MS, 6000 * MS))
                .isGreaterThan(20);
        assertThat(report.commandDigest())
                .isEqualTo(sequenced.get(watched.player).value());
    }

    @Test
    void aCorruptedScoreIsFoundAtTheNextHashAndRepairedByThatBotAlone() {
        ObservedBot corrupt = join(BotPlan.of(1).playingFor(PLAY).corruptingAt(200), LINK);
        ObservedBot honest = join(BotPlan.of(2).playingFor(PLAY), LINK);
        play(15);

        assertThat(corrupt.desyncTicks).containsExactly(240L);
        assertThat(corrupt.differences)
                .singleElement()
                .asString()
                .startsWith("players[" + corrupt.player + "].score: ");
        assertThat(corrupt.hashes).containsEntry(540L, serverHashes.get(540L));
        assertThat(corrupt.reconnections).isZero();
        assertThat(honest.desyncTicks).isEmpty();
        assertThat(bots).allMatch(watched -> watched.bot.report().isClean());
    }

    @Test
    void aBotComesBackToARestartedServerAndCountsTheCommandsOfUnknownFate() {
        ObservedBot watched = join(BotPlan.of(1).playingFor(Duration.ofSeconds(20)), LINK);
        play(5);
        server.room().save(directory.resolve("world"));
        play(1);
        ServerNode next = network.replaceServer();
        play(3);
        sequenced.clear();
        Settings settings = Settings.defaults().with(Settings.SERVER_KEY_FILE, serverKey);
        next.host(
                ArenaGame.INSTANCE,
                ServerOptions.of(settings).withLoad(directory.resolve("world")),
                new ServerEvents());
        play(15);

        BotReport report = watched.bot.report();
        assertThat(report.isClean()).as(report.toString()).isTrue();
        assertThat(watched.reconnections).isEqualTo(1);
        assertThat(watched.reconnectedTick).isGreaterThanOrEqualTo(joinedTick);
        assertThat(report.commandsUnknown()).isPositive().isEqualTo(report.commandsSent() - report.commandsApplied());
        assertThat(report.commandDigest())
                .isEqualTo(sequenced.get(watched.player).value());
    }

    @Test
    void aFullServerRefusesAPlayerButNotASpectatorAndAStopEndsTheRest() {
        join(BotPlan.of(1), LINK);
        join(BotPlan.of(2), LINK);
        play(3);
        ObservedBot refused = join(BotPlan.of(3), LINK);
        ObservedBot spectator = join(BotPlan.of(4).spectating(), LINK);
        play(5);
        assertThat(bots).filteredOn(watched -> watched.bot.isDone()).containsExactly(refused);
        bots.forEach(watched -> watched.bot.stop());
        play(2);

        assertThat(refused.bot.report().joined()).isFalse();
        assertThat(refused.bot.report().status().reason()).isEqualTo(Reason.FULL);
        assertThat(spectator.bot.report().hashChecks()).isPositive();
        assertThat(spectator.bot.report().commandsSent()).isZero();
        assertThat(bots).filteredOn(watched -> watched.bot.report().isClean()).hasSize(3);
        assertThat(server.room().members()).isEmpty();
    }

    @Test
    void aBotWhoseServerVanishesGivesUpOnItsInputsAfterFiveSeconds() {
        ObservedBot watched = join(BotPlan.of(1).playingFor(PLAY), LINK);
        play(5);
        watched.node.setCut(true);
        play(9);
        assertThat(watched.bot.isDone()).isFalse();
        play(4);

        assertThat(watched.bot.report().inputsLost()).isPositive();
        assertThat(watched.bot.report().isClean()).isFalse();
    }

    private final class ServerEvents implements ServerListener<Arena> {
        @Override
        public void onTick(Room room, Arena state, Tick tick) {
            for (Event event : tick.events()) {
                int player = event.player();
                if (event.kind() == Event.Kind.COMMAND) {
                    sequenced.computeIfAbsent(player, p -> new CommandDigest()).add(event.payload());
                } else if (event.kind() == Event.Kind.JOINED) {
                    joinedTick = tick.number();
                } else if (event.kind() == Event.Kind.LEFT) {
                    leftAt.put(player, List.of(state.x(player), state.y(player)));
                }
            }
        }

        @Override
        public void onHash(Room room, long tick, long hash) {
            serverHashes.put(tick, hash);
        }
    }

    private final class ObservedBot implements BotListener {
        final Map<Long, Long> hashes = new HashMap<>();
        final List<Long> desyncTicks = new ArrayList<>();
        final ClientNode node;
        final ArenaBot bot;
        List<Integer> spawn = List.of();
        int player;
        int reconnections;
        long reconnectedTick;
        List<String> differences = List.of();

        ObservedBot(BotPlan plan, ClientNode node) {
            this.node = node;
            ClientOptions named = ClientOptions.named("bot-" + plan.seed())
                    .withSettings(botSettings.with(Settings.REPORT_DIRECTORY, Optional.of(directory)));
            ClientOptions options = plan.spectator() ? named.asSpectator() : named;
            bot = new ArenaBot(
                    plan,
                    network::elapsedNs,
                    this,
                    listener -> Peers.join(node.platform(Threading.BACKGROUND), ArenaGame.INSTANCE, options, listener));
        }

        @Override
        public void onJoined(int index, long tick, int x, int y) {
            player = index;
            spawn = List.of(x, y);
        }

        @Override
        public void onHash(long tick, long hash) {
            hashes.put(tick, hash);
        }

        @Override
        public void onDesync(long tick) {
            desyncTicks.add(tick);
        }

        @Override
        public void onReconnected(long tick) {
            reconnections++;
            reconnectedTick = tick;
        }

        @Override
        public void onRepair(DesyncReport report) {
            differences = report.differences();
        }
    }
}

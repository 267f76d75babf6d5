package dev.tactus.scenario;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Inexact;
import dev.tactus.game.Limits;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.internal.replay.Playback;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.DesyncReport;
import dev.tactus.match.Replay;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status;
import dev.tactus.testing.SimulatedLink;
import dev.tactus.testing.SimulatedMatch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InexactGameTest implements ServerListener<InexactGameTest.Flywheel> {
    private static final int INTERVAL = 47;
    private static final Game<Flywheel> GAME = game(1, 1, INTERVAL);
    private static final Settings SETTINGS = Settings.defaults().with(Settings.HASH_INTERVAL, 1);
    private static final SimulatedLink LINK = SimulatedLink.roundTrip(ofMillis(80));

    private final Map<Long, Long> turns = new TreeMap<>();
    private final Map<Long, Long> hashes = new TreeMap<>();

    @TempDir
    private Path directory;

    /** A load loses its speed. A save is not even the same after a load, which counts itself. */
    static final class Flywheel implements Inexact {
        private final int gain;
        private final int interval;
        private long turns;
        private long speed;
        private int loads;

        Flywheel(int gain, int interval) {
            this.gain = gain;
            this.interval = interval;
        }

        @Override
        public int reloadInterval() {
            return interval;
        }

        @Override
        public void step(Tick tick) {
            speed += gain;
            turns += speed + loads;
        }

        @Override
        public void save(StateWriter out) {
            out.putLong("turns", turns);
            out.putInt("loads", loads);
        }

        @Override
        public void load(StateReader in) {
            turns = in.getLong("turns");
            loads = in.getInt("loads") + 1;
            speed = 0;
        }
    }

    @Override
    public void onTick(Room room, Flywheel state, Tick tick) {
        turns.put(tick.number(), state.turns);
    }

    @Override
    public void onHash(Room room, long tick, long hash) {
        hashes.put(tick, hash);
    }

    @Test
    void joinersAgreeAndCostTheOthersNoLoad() {
        try (var match = host(GAME, SETTINGS)) {
            Client<Flywheel> ann = join(match, "Ann");
            for (int i = 0; i < 7; i++) {
                match.run(ofMillis(170));
                join(match, "Late " + i);
            }

            match.assertInSync();
            assertThat(ann.state().loads).isEqualTo(1 + (ann.tick() - 1) / INTERVAL);
        }
    }

    @Test
    void aClientJoinsDuringAPauseAndAfterTheEnd() {
        try (var match = host(GAME, SETTINGS)) {
            Client<Flywheel> ann = join(match, "Ann");
            match.server().room().pause();
            match.run(ofMillis(200));
            Client<Flywheel> bob = match.join(ClientOptions.named("Bob"), LINK);
            match.runUntil(() -> bob.status().phase() == Status.Phase.PAUSED, ofSeconds(5));
            match.server().room().resume();
            match.assertInSync();

            match.server().room().end(new byte[0]);
            match.run(ofSeconds(1));
            Client<Flywheel> cy = match.join(ClientOptions.named("Cy"), LINK);
            match.runUntil(() -> cy.status().phase() == Status.Phase.ENDED, ofSeconds(5));

            assertThat(cy.state()).usingRecursiveComparison().isEqualTo(ann.state());
        }
    }

    @Test
    void oneRepairCuresHiddenStateAndItsReportPlays() {
        List<DesyncReport> reports = new ArrayList<>();
        Settings reporting = Settings.defaults().with(Settings.REPORT_DIRECTORY, Optional.of(directory));
        try (var match = host(GAME, SETTINGS)) {
            match.run(ofMillis(1100));
            Client<Flywheel> ann =
                    match.join(ClientOptions.named("Ann").withSettings(reporting), LINK, new ClientListener<>() {
                        @Override
                        public void onRepair(DesyncReport report) {
                            reports.add(report);
                        }
                    });
            match.runUntil(() -> ann.hasState() && ann.tick() == 3 * INTERVAL + 5, ofSeconds(5));

            ann.state().speed++;
            match.run(ofSeconds(5));

            assertThat(ann.count(Counter.DESYNCS)).isEqualTo(1);
            assertThat(ann.state().turns).isEqualTo(turns.get(ann.tick()));
        }
        assertThat(reports.get(0).differences()).singleElement().asString().startsWith("turns: ");
        try (Replay<Flywheel> replay = replay(reports.get(0).file().orElseThrow())) {
            replay.seek(replay.lastTick());
            assertThat(replay.hash()).isEqualTo(hashes.get(replay.tick()));
        }
    }

    @Test
    void aPredictionIsRenewedFromEachConfirmedTick() {
        try (var match = host(GAME, SETTINGS)) {
            Client<Flywheel> ann = join(match, "Ann");
            ann.setPredictionEnabled(true);

            for (int i = 0; i < 10; i++) {
                match.run(ofMillis(310));
                long ahead = ann.tick() - ann.confirmedTick();
                Flywheel confirmed = ann.confirmedState();
                assertThat(ahead).isPositive();
                assertThat(ann.state().turns)
                        .isEqualTo(confirmed.turns + ahead * (ahead + 1) / 2 + ahead * (confirmed.loads + 1));
            }
            match.assertInSync();
        }
    }

    @Test
    void aSaveOfAnyTickGoesOnAsIfTheServerHadNeverStopped() {
        Settings saving = SETTINGS.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world.save")));
        for (int start = 0; start < 4; start++) {
            play(GAME, saving, 630);
        }
        Map<Long, Long> withStops = new TreeMap<>(turns);
        turns.clear();

        play(GAME, SETTINGS, 4000);

        assertThat(withStops).hasSizeGreaterThan(3 * INTERVAL);
        assertThat(turns).containsAllEntriesOf(withStops);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void otherRulesGoOnFromTheSavedFields(int version) {
        Settings saving = SETTINGS.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world.save")));
        play(GAME, saving, 1100);
        long last = turns.size();

        try (var match = host(game(version, 1000, INTERVAL), saving)) {
            join(match, "Ann");
            match.assertInSync();
        }

        assertThat(turns.get(last + 1) - turns.get(last)).isBetween(1000L, 1010L);
    }

    @Test
    void aWorldThatResumesAtAnotherRateTakesJoiners() {
        Settings saving = SETTINGS.with(Settings.SAVE_FILE, Optional.of(directory.resolve("world.save")));
        play(game(1, 1, 1000), saving, 1100);

        try (var match = host(game(1, 1, 1000), saving.with(Settings.TICK_RATE, 20))) {
            match.run(ofSeconds(1));
            join(match, "Ann");
            match.assertInSync();
        }
    }

    @Test
    void aReplaySeeksFromKeyframesBetweenReloads() {
        Path file = directory.resolve("match.replay");
        play(GAME, SETTINGS.with(Settings.REPLAY_FILE, Optional.of(file)), 65_000);

        try (Replay<Flywheel> replay = replay(file)) {
            for (long tick : new long[] {3700, 1800, 1801, 5, 3600}) {
                replay.seek(tick);
                assertThat(replay.hash()).as("tick %d", tick).isEqualTo(hashes.get(tick));
            }
        }
    }

    @Test
    void allReloadEarlyOnceTheBundlesTakeAMebibyte() {
        try (var match = host(game(1, 1, Inexact.MAX_RELOAD_INTERVAL), SETTINGS)) {
            Client<Flywheel> ann = join(match, "Ann");
            for (int sent = 0; sent < 3 << 19; sent += Limits.COMMAND_BYTES) {
                match.server().room().send(new byte[Limits.COMMAND_BYTES]);
                match.run(ofMillis(4));
            }
            join(match, "Bob");

            match.assertInSync();
            assertThat(ann.state().loads).isEqualTo(2);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, Inexact.MAX_RELOAD_INTERVAL + 1})
    void anIntervalOutOfRangeIsRefused(int interval) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> host(game(1, 1, interval), SETTINGS))
                .withMessage("reloadInterval() must be from 1 to 10000, not " + interval);
    }

    private static Game<Flywheel> game(int version, int gain, int interval) {
        return Game.of("flywheel", version, setup -> new Flywheel(gain, interval));
    }

    private SimulatedMatch<Flywheel> host(Game<Flywheel> game, Settings settings) {
        return SimulatedMatch.host(game, ServerOptions.of(settings), 1, this);
    }

    private void play(Game<Flywheel> game, Settings settings, long millis) {
        try (var match = host(game, settings)) {
            match.run(ofMillis(millis));
        }
    }

    private static Client<Flywheel> join(SimulatedMatch<Flywheel> match, String name) {
        Client<Flywheel> client = match.join(ClientOptions.named(name), LINK);
        match.runUntil(() -> client.status().isLive(), ofSeconds(10));
        return client;
    }

    private static Replay<Flywheel> replay(Path file) {
        return Playback.open(file, GAME, new ClientListener<>() {});
    }
}

package physics;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tactus.Tactus;
import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Replay;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.testing.DeterminismCheck;
import dev.tactus.testing.Problem;
import dev.tactus.testing.SimulatedLink;
import dev.tactus.testing.SimulatedMatch;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.agrona.DirectBuffer;
import org.jbox2d.common.Vec2;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PileTest {
    private static final PileGame GAME = new PileGame();
    private static final SimulatedLink LINK =
            SimulatedLink.roundTrip(ofMillis(80)).withLoss(0.02);
    private static final Settings EVERY_TICK = Settings.defaults().with(Settings.HASH_INTERVAL, 1);

    private final Map<Long, Long> hashes = new TreeMap<>();

    @TempDir
    private Path directory;

    @Test
    void theRulesAreDeterministic() {
        DeterminismCheck.of(PileGame::new).run().assertPassed();
    }

    @Test
    void theSameRulesFailTheCheckUnlessTheyAreDeclaredInexact() {
        var report = DeterminismCheck.of(UndeclaredGame::new).run();

        assertEquals(Problem.Kind.LOAD, report.problems().get(0).kind());
    }

    @Test
    void thePileStandsForFiveMinutesWhilePlayersJoin() {
        try (var match = host(Settings.defaults())) {
            Client<Pile> ann = join(match, "Ann");
            for (int i = 0; i < 6; i++) {
                match.run(ofSeconds(50));
                join(match, "Late " + i);
            }

            match.assertInSync();
            assertEquals(9.65, ann.state().height(), 0.05);
        }
    }

    @Test
    void playersJoinWhileThePileFalls() {
        try (var match = host(EVERY_TICK)) {
            Client<Pile> ann = join(match, "Ann");
            ann.setPredictionEnabled(true);
            match.setAutoplay(ann, true);
            for (int i = 0; i < 5; i++) {
                match.run(ofMillis(700));
                match.setAutoplay(join(match, "Late " + i), true);
            }

            match.assertInSync();
            assertTrue(ann.state().height() < 5);
        }
    }

    @Test
    void oneRepairCuresADesync() {
        try (var match = host(EVERY_TICK)) {
            Client<Pile> ann = join(match, "Ann");
            match.setAutoplay(ann, true);
            match.run(ofSeconds(1));

            ann.confirmedState().crates.get(3).setLinearVelocity(new Vec2(5, 0));
            match.run(ofSeconds(10));

            assertEquals(1, ann.count(Counter.DESYNCS));
            assertEquals(1, ann.count(Counter.REPAIRS));
            assertTrue(ann.status().isLive());
        }
    }

    @Test
    void aSavedWorldGoesOnAsIfItHadNeverStopped() {
        Path save = directory.resolve("pile.save");
        try (var match = host(EVERY_TICK)) {
            Client<Pile> ann = join(match, "Ann");
            match.setAutoplay(ann, true);
            match.run(ofMillis(1300));
            match.setAutoplay(ann, false);
            match.run(ofMillis(300));
            match.server().room().save(save);
            match.run(ofSeconds(5));
            match.runUntil(() -> ann.tick() == 500, ofSeconds(10));
            float height = ann.state().height();

            try (var resumed =
                    SimulatedMatch.host(GAME, ServerOptions.of(EVERY_TICK).withLoad(save), 2)) {
                Client<Pile> bob = join(resumed, "Bob");
                resumed.runUntil(() -> bob.tick() == 500, ofSeconds(10));

                assertEquals(height, bob.state().height());
                resumed.assertInSync();
            }
        }
    }

    @Test
    void aReplaySeeksToTheStatesThatTheServerHad() {
        Path file = directory.resolve("pile.replay");
        try (var match = host(EVERY_TICK.with(Settings.REPLAY_FILE, Optional.of(file)))) {
            match.setAutoplay(join(match, "Ann"), true);
            match.run(ofSeconds(70));
        }

        try (Replay<Pile> replay = Tactus.replay(file, GAME)) {
            for (long tick : new long[] {4000, 1, 1801, 1850, 3599, 97}) {
                replay.seek(tick);
                assertEquals(hashes.get(tick), replay.hash(), "tick " + tick);
            }
        }
    }

    private SimulatedMatch<Pile> host(Settings settings) {
        return SimulatedMatch.host(GAME, ServerOptions.of(settings), 1, new ServerListener<>() {
            @Override
            public void onHash(Room room, long tick, long hash) {
                hashes.put(tick, hash);
            }
        });
    }

    private static Client<Pile> join(SimulatedMatch<Pile> match, String name) {
        Client<Pile> client = match.join(ClientOptions.named(name), LINK);
        match.runUntil(() -> client.status().isLive(), ofSeconds(10));
        return client;
    }

    private record UndeclaredGame(String id, int version) implements Game<Undeclared> {
        UndeclaredGame() {
            this("pile", 1);
        }

        @Override
        public Undeclared create(Setup setup) {
            return new Undeclared(new Pile(setup));
        }

        @Override
        public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
            return GAME.accepts(player, kind, payload);
        }
    }

    private record Undeclared(Pile pile) implements Simulation {
        @Override
        public void step(Tick tick) {
            pile.step(tick);
        }

        @Override
        public void save(StateWriter out) {
            pile.save(out);
        }

        @Override
        public void load(StateReader in) {
            pile.load(in);
        }
    }
}

package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static dev.tactus.scenario.Table.DEFAULTS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.internal.replay.Playback;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Outcome;
import dev.tactus.match.Replay;
import dev.tactus.match.ServerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestartTest {
    private Path save;
    private Path replay;
    private Settings keyed;
    private Settings recording;

    @BeforeEach
    void nameFiles(@TempDir Path directory) {
        save = directory.resolve("world.save");
        replay = directory.resolve("match.replay");
        keyed = DEFAULTS.with(Settings.HASH_INTERVAL, 1)
                .with(Settings.SERVER_KEY_FILE, Optional.of(directory.resolve("server.key")));
        recording = keyed.with(Settings.REPLAY_FILE, Optional.of(replay));
    }

    @Test
    void aLoadedWorldKeepsItsOwnSeedParametersRateAndGenerator() {
        Settings slow = keyed.with(Settings.TICK_RATE, 30).with(Settings.SEED, Optional.of(7L));
        Table first = new Table(ServerOptions.of(slow).withParameters(World.bytes("desert")));
        first.run(1000);
        first.room.save(save);
        first.run(2000);

        Table table = first.restart(
                ServerOptions.of(keyed).withParameters(World.bytes("forest")).withLoad(save));
        table.run(1010);

        assertThat(table.log.hashes).hasSize(30);
        assertThat(first.log.hashes).containsAllEntriesOf(table.log.hashes);
        assertThat(table.seat("Ann").client.tickRate()).isEqualTo(30);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void playersGetTheirOwnSeatsBackAndTheAbsentTakeNoPlace(boolean fromReplay) {
        Settings forTwo = recording.with(Settings.MAX_PLAYERS, 2).with(Settings.SAVE_FILE, Optional.of(save));
        Table first = new Table(forTwo);
        Player ann = first.seat("Ann");
        Player bob = first.seat("Bob");
        ann.client.close();
        Player cat = first.seat("Cat");
        assertThat(cat.client.player()).isEqualTo(2);
        first.server.close();

        Table table = first.restart(
                ServerOptions.of(keyed.with(Settings.MAX_PLAYERS, 2)).withLoad(fromReplay ? replay : save));
        Player stranger = table.live(table.dial(ClientOptions.named("Ann").asGuest()));
        Player catAgain = table.live(table.dial(cat.node.twin(CLEAN), ClientOptions.named("Catherine")));
        table.refused(table.dial(bob.node.twin(CLEAN), ClientOptions.named("Bob")))
                .assertClosed(Reason.FULL);
        stranger.client.close();
        Player annAgain = table.live(table.dial(ann.node.twin(CLEAN), ClientOptions.named("Ann")));

        assertThat(List.of(annAgain, catAgain, stranger))
                .extracting(player -> player.client.player())
                .containsExactly(0, 2, 3);
        assertThat(table.log.events.subList(0, 2))
                .allMatch(left -> left.reason() == Reason.SERVER_CLOSED && left.tick() == first.room.tick() + 1)
                .extracting(Log.Seen::player)
                .containsExactly(1, 2);
        table.assertAgree(annAgain, catAgain);
    }

    @Test
    void aSeatThatWasGivenUpStaysSoAndItsNextOwnerKeepsIt() {
        Table first = new Table(recording);
        Player ann = first.seat("Ann");
        ann.client.close();
        first.room.forget(0);
        Player bob = first.seat("Bob");
        assertThat(bob.client.player()).isZero();
        first.server.close();

        Table table = first.restart(ServerOptions.of(recording).withLoad(replay));

        assertThat(table.live(table.dial(ann.node.twin(CLEAN), ClientOptions.named("Ann")))
                        .client
                        .player())
                .isOne();
        assertThat(table.live(table.dial(bob.node.twin(CLEAN), ClientOptions.named("Bob")))
                        .client
                        .player())
                .isZero();
        table.server.close();
    }

    @Test
    void clientsThatAreASecondAheadReturnByThemselvesAndNothingIsAppliedTwice() {
        Table first = new Table(keyed);
        Player ann = first.seat("Ann");
        Player bob = first.seat("Bob", CLEAN.withLoss(0.1));
        ann.hold("left");
        ann.send("saved");
        first.run(200);
        first.room.save(save);
        first.run(100);
        long undone = ann.send("undone");
        first.run(900);
        ann.node.down().set(CLEAN.withCut(true));
        long unanswered = ann.send("unanswered");
        first.run(100);
        assertThat(first.log.commands()).containsExactly("saved", "undone", "unanswered");
        ann.node.setCut(false);

        Table table = first.restart(ServerOptions.of(keyed).withLoad(save));
        table.await(() -> ann.loaded.size() == 2 && bob.loaded.size() == 2, ofSeconds(5));
        ann.send("new");
        table.run(1000);

        assertThat(ann.outcomes).containsEntry(undone, Outcome.APPLIED).containsEntry(unanswered, Outcome.UNKNOWN);
        assertThat(table.log.commands()).containsExactly("new");
        assertThat(table.log.held).containsEntry("Ann", "left");
        assertThat(List.of(ann.client.player(), bob.client.player())).containsExactly(0, 1);
        assertThat(ann.log.desyncs).as("the two histories never met").isEmpty();
        ann.log.hashes.clear();
        bob.log.hashes.clear();
        table.assertAgree(ann, bob);
    }

    @Test
    void clientsDoNotReturnToAServerWithAnotherKey() {
        Table first = new Table();
        Player ann = first.seat("Ann");
        first.room.save(save);
        first.run(100);

        first.restart(ServerOptions.of(keyed).withLoad(save)).await(ann::isClosed, ofSeconds(3));

        ann.assertClosed(Reason.WRONG_SERVER_KEY);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 60, 1000})
    void theReplayOnDiskIsNeverASecondBehind(int tickRate) {
        Table table = new Table(recording.with(Settings.TICK_RATE, tickRate));

        for (int i = 0; i < 60; i++) {
            table.run(37);
            assertThat(table.room.tick() - table.lastTickOf(replay)).isBetween(0L, Math.max(1L, tickRate * 3L / 4));
        }
        table.room.pause();
        table.run(1100);

        assertThat(table.lastTickOf(replay)).isEqualTo(table.room.tick());
        table.server.close();
    }

    @Test
    void oneReplayGoesOnAcrossTwoCrashes() throws IOException {
        List<Table> servers = new ArrayList<>(List.of(new Table(recording)));
        Player ann = servers.get(0).seat("Ann");
        Map<Log.Moment, Long> hashes = new HashMap<>();
        for (int life = 0; life < 3; life++) {
            Table table = servers.get(life);
            ann.send("life " + life);
            table.run(2345);
            hashes.putAll(table.log.hashes);
            if (life < 2) {
                Files.write(replay, new byte[] {9, 9, 9}, StandardOpenOption.APPEND);
                servers.add(table.restart(ServerOptions.of(recording).withLoad(replay)));
                assertThat(table.room.tick() - servers.get(life + 1).room.tick())
                        .isBetween(0L, 60L);
                table.await(() -> ann.loaded.size() == servers.size() && ann.isLive(), ofSeconds(5));
            }
        }
        Table last = servers.get(2);
        last.server.close();

        Log played = last.play(replay);

        assertThat(played.commands()).containsExactly("life 0", "life 1", "life 2");
        assertThat(played.of(Event.Kind.JOINED)).hasSize(3).allMatch(joined -> joined.player() == 0);
        assertThat(played.hashes).hasSize((int) last.room.tick()).containsAllEntriesOf(hashes);
    }

    @Test
    void aMatchResumesFromAnyTickOfItsReplay() throws IOException {
        Table first = new Table(recording.with(Settings.TICK_RATE, 2));
        first.run(40_100);
        first.server.close();
        byte[] bytes = Files.readAllBytes(replay);

        for (long tick = 0; tick < 80; tick++) {
            Table table = first.restart(ServerOptions.of(keyed.with(Settings.HISTORY_SIZE, 256 << 10))
                    .withLoad(replay, tick));
            table.run(600);
            assertThat(table.log.hashAt(tick + 1)).isEqualTo(first.log.hashAt(tick + 1));
        }

        assertThatThrownBy(() -> first.restart(ServerOptions.of(keyed).withLoad(replay, 81)))
                .hasMessageContaining("from 0 to 80, and not 81");
        first.restart(ServerOptions.of(recording).withLoad(replay, 10)).server.close();
        assertThat(first.restart(ServerOptions.of(recording)).room.tick())
                .as("the way back is the newest")
                .isEqualTo(10);
        assertThat(replay).hasBinaryContent(bytes);
    }

    @Test
    void aWorldThatWasSavedInAPauseGoesOn() {
        Table first = new Table(keyed);
        Player ann = first.seat("Ann");
        first.room.pause();
        first.run(100);
        first.room.save(save);
        first.run(100);

        Table table = first.restart(ServerOptions.of(keyed).withLoad(save));

        assertThat(table.live(ann).loaded).hasSize(2);
        assertThat(table.log.of(Event.Kind.RESUMED)).hasSize(1);
    }

    @Test
    void aMatchThatHasEndedResumesOnlyFromBeforeItsEnd() {
        Table first = new Table(recording);
        first.run(1000);
        first.room.end(World.bytes("over"));
        first.run(500);

        assertThatThrownBy(() -> first.restart(ServerOptions.of(keyed).withLoad(replay)))
                .hasMessageContaining("its match has ended");
        Table table = first.restart(ServerOptions.of(keyed).withLoad(replay, 50));
        table.assertAgree(table.seat("Ann"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGamesExceptionLeavesAReplayThatReproducesIt(boolean recorded) {
        Path reports = save.resolveSibling("reports");
        Table table = new Table((recorded ? recording : keyed).with(Settings.REPORT_DIRECTORY, Optional.of(reports)));
        Player ann = table.seat("Ann");
        table.rules.onStep =
                tick -> tick.events().forEach(event -> Integer.parseInt("0" + World.text(event.payload())));
        // More than the trail holds, so that it starts from a later keyframe.
        for (int i = 0; i < 400; i++) {
            table.room.send(World.bytes("0".repeat(4000)));
            table.run(20);
        }

        ann.send("boom");
        assertThatThrownBy(() -> table.run(1000)).hasMessageContaining("boom");
        table.refused(ann).assertClosed(Reason.FAILED);
        table.server.close();

        long failed = ann.log.command("boom").tick();
        assertThat(table.crashReplays).containsExactly(reports.resolve("crash-tick" + failed + ".replay"));
        for (Path file : recorded ? List.of(table.crashReplays.get(0), replay) : table.crashReplays) {
            try (Replay<World> again = Playback.open(file, table.rules, new ClientListener<>() {})) {
                assertThat(again.lastTick()).isEqualTo(failed);
                again.seek(failed - 1);
                assertThat(again.hash()).isEqualTo(table.log.hashAt(failed - 1));
                assertThatThrownBy(again::step)
                        .isInstanceOf(NumberFormatException.class)
                        .hasMessageContaining("boom");
                assertThatThrownBy(again::step).hasMessageContaining("seek first");
            }
            assertThat(table.restart(ServerOptions.of(keyed).withLoad(file))
                            .room
                            .tick())
                    .isEqualTo(failed - 1);
        }
    }
}

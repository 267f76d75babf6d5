package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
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
        ServerFixture first = new ServerFixture(ServerOptions.of(slow).withParameters(TextWorld.bytes("desert")));
        first.run(1000);
        first.room.save(save);
        first.run(2000);

        ServerFixture fixture = first.restart(ServerOptions.of(keyed)
                .withParameters(TextWorld.bytes("forest"))
                .withLoad(save));
        fixture.run(1010);

        assertThat(fixture.log.hashes).hasSize(30);
        assertThat(first.log.hashes).containsAllEntriesOf(fixture.log.hashes);
        assertThat(fixture.join("Ann").client.tickRate()).isEqualTo(30);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void playersGetTheirOwnSeatsBackAndTheAbsentTakeNoPlace(boolean fromReplay) {
        Settings forTwo = recording.with(Settings.MAX_PLAYERS, 2).with(Settings.SAVE_FILE, Optional.of(save));
        ServerFixture first = new ServerFixture(forTwo);
        ScenarioClient ann = first.join("Ann");
        ScenarioClient bob = first.join("Bob");
        ann.client.close();
        ScenarioClient cat = first.join("Cat");
        assertThat(cat.client.player()).isEqualTo(2);
        first.server.close();

        ServerFixture fixture = first.restart(
                ServerOptions.of(keyed.with(Settings.MAX_PLAYERS, 2)).withLoad(fromReplay ? replay : save));
        ScenarioClient stranger =
                fixture.awaitLive(fixture.dial(ClientOptions.named("Ann").withThrowawayKey()));
        ScenarioClient catAgain =
                fixture.awaitLive(fixture.dial(cat.node.sameKeyNode(CLEAN), ClientOptions.named("Catherine")));
        fixture.awaitRefusal(fixture.dial(bob.node.sameKeyNode(CLEAN), ClientOptions.named("Bob")))
                .assertClosed(Reason.FULL);
        stranger.client.close();
        ScenarioClient annAgain =
                fixture.awaitLive(fixture.dial(ann.node.sameKeyNode(CLEAN), ClientOptions.named("Ann")));

        assertThat(List.of(annAgain, catAgain, stranger))
                .extracting(player -> player.client.player())
                .containsExactly(0, 2, 3);
        assertThat(fixture.log.events.subList(0, 2))
                .allMatch(left -> left.reason() == Reason.SERVER_CLOSED && left.tick() == first.room.tick() + 1)
                .extracting(PeerLog.Seen::player)
                .containsExactly(1, 2);
        fixture.assertAgree(annAgain, catAgain);
    }

    @Test
    void aSeatThatWasGivenUpStaysSoAndItsNextOwnerKeepsIt() {
        ServerFixture first = new ServerFixture(recording);
        ScenarioClient ann = first.join("Ann");
        ann.client.close();
        first.room.forget(0);
        ScenarioClient bob = first.join("Bob");
        assertThat(bob.client.player()).isZero();
        first.server.close();

        ServerFixture fixture = first.restart(ServerOptions.of(recording).withLoad(replay));

        assertThat(fixture.awaitLive(fixture.dial(ann.node.sameKeyNode(CLEAN), ClientOptions.named("Ann")))
                        .client
                        .player())
                .isOne();
        assertThat(fixture.awaitLive(fixture.dial(bob.node.sameKeyNode(CLEAN), ClientOptions.named("Bob")))
                        .client
                        .player())
                .isZero();
        fixture.server.close();
    }

    @Test
    void clientsThatAreASecondAheadReturnByThemselvesAndNothingIsAppliedTwice() {
        ServerFixture first = new ServerFixture(keyed);
        ScenarioClient ann = first.join("Ann");
        ScenarioClient bob = first.join("Bob", CLEAN.withLoss(0.1));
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

        ServerFixture fixture = first.restart(ServerOptions.of(keyed).withLoad(save));
        fixture.await(() -> ann.loaded.size() == 2 && bob.loaded.size() == 2, ofSeconds(5));
        ann.send("new");
        fixture.run(1000);

        assertThat(ann.outcomes).containsEntry(undone, Outcome.APPLIED).containsEntry(unanswered, Outcome.UNKNOWN);
        assertThat(fixture.log.commands()).containsExactly("new");
        assertThat(fixture.log.held).containsEntry("Ann", "left");
        assertThat(List.of(ann.client.player(), bob.client.player())).containsExactly(0, 1);
        assertThat(ann.log.desyncs).as("the two histories never met").isEmpty();
        ann.log.hashes.clear();
        bob.log.hashes.clear();
        fixture.assertAgree(ann, bob);
    }

    @Test
    void clientsDoNotReturnToAServerWithAnotherKey() {
        ServerFixture first = new ServerFixture();
        ScenarioClient ann = first.join("Ann");
        first.room.save(save);
        first.run(100);

        first.restart(ServerOptions.of(keyed).withLoad(save)).await(ann::isClosed, ofSeconds(3));

        ann.assertClosed(Reason.WRONG_SERVER_KEY);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 60, 1000})
    void theReplayOnDiskIsNeverASecondBehind(int tickRate) {
        ServerFixture fixture = new ServerFixture(recording.with(Settings.TICK_RATE, tickRate));

        for (int i = 0; i < 60; i++) {
            fixture.run(37);
            assertThat(fixture.room.tick() - fixture.lastTickOf(replay)).isBetween(0L, Math.max(1L, tickRate * 3L / 4));
        }
        fixture.room.pause();
        fixture.run(1100);

        assertThat(fixture.lastTickOf(replay)).isEqualTo(fixture.room.tick());
        fixture.server.close();
    }

    @Test
    void oneReplayGoesOnAcrossTwoCrashes() throws IOException {
        List<ServerFixture> servers = new ArrayList<>(List.of(new ServerFixture(recording)));
        ScenarioClient ann = servers.get(0).join("Ann");
        Map<PeerLog.MatchTick, Long> hashes = new HashMap<>();
        for (int life = 0; life < 3; life++) {
            ServerFixture fixture = servers.get(life);
            ann.send("life " + life);
            fixture.run(2345);
            hashes.putAll(fixture.log.hashes);
            if (life < 2) {
                Files.write(replay, new byte[] {9, 9, 9}, StandardOpenOption.APPEND);
                servers.add(fixture.restart(ServerOptions.of(recording).withLoad(replay)));
                assertThat(fixture.room.tick() - servers.get(life + 1).room.tick())
                        .isBetween(0L, 60L);
                fixture.await(() -> ann.loaded.size() == servers.size() && ann.isLive(), ofSeconds(5));
            }
        }
        ServerFixture last = servers.get(2);
        last.server.close();

        PeerLog played = last.play(replay);

        assertThat(played.commands()).containsExactly("life 0", "life 1", "life 2");
        assertThat(played.of(Event.Kind.JOINED)).hasSize(3).allMatch(joined -> joined.player() == 0);
        assertThat(played.hashes).hasSize((int) last.room.tick()).containsAllEntriesOf(hashes);
    }

    @Test
    void aMatchResumesFromAnyTickOfItsReplay() throws IOException {
        ServerFixture first = new ServerFixture(recording.with(Settings.TICK_RATE, 2));
        first.run(40_100);
        first.server.close();
        byte[] bytes = Files.readAllBytes(replay);

        for (long tick = 0; tick < 80; tick++) {
            ServerFixture fixture = first.restart(ServerOptions.of(keyed.with(Settings.HISTORY_SIZE, 256 << 10))
                    .withLoad(replay, tick));
            fixture.run(600);
            assertThat(fixture.log.hashAt(tick + 1)).isEqualTo(first.log.hashAt(tick + 1));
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
        ServerFixture first = new ServerFixture(keyed);
        ScenarioClient ann = first.join("Ann");
        first.room.pause();
        first.run(100);
        first.room.save(save);
        first.run(100);

        ServerFixture fixture = first.restart(ServerOptions.of(keyed).withLoad(save));

        assertThat(fixture.awaitLive(ann).loaded).hasSize(2);
        assertThat(fixture.log.of(Event.Kind.RESUMED)).hasSize(1);
    }

    @Test
    void aMatchThatHasEndedResumesOnlyFromBeforeItsEnd() {
        ServerFixture first = new ServerFixture(recording);
        first.run(1000);
        first.room.end(TextWorld.bytes("over"));
        first.run(500);

        assertThatThrownBy(() -> first.restart(ServerOptions.of(keyed).withLoad(replay)))
                .hasMessageContaining("its match has ended");
        ServerFixture fixture = first.restart(ServerOptions.of(keyed).withLoad(replay, 50));
        fixture.assertAgree(fixture.join("Ann"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGamesExceptionLeavesAReplayThatReproducesIt(boolean recorded) {
        Path reports = save.resolveSibling("reports");
        ServerFixture fixture =
                new ServerFixture((recorded ? recording : keyed).with(Settings.REPORT_DIRECTORY, Optional.of(reports)));
        ScenarioClient ann = fixture.join("Ann");
        fixture.rules.onStep =
                tick -> tick.events().forEach(event -> Integer.parseInt("0" + TextWorld.text(event.payload())));
        // Send more than the server keeps for a crash replay, so that the replay starts from a later keyframe.
        for (int i = 0; i < 400; i++) {
            fixture.room.send(TextWorld.bytes("0".repeat(4000)));
            fixture.run(20);
        }

        ann.send("boom");
        assertThatThrownBy(() -> fixture.run(1000)).hasMessageContaining("boom");
        fixture.awaitRefusal(ann).assertClosed(Reason.FAILED);
        fixture.server.close();

        long failed = ann.log.command("boom").tick();
        assertThat(fixture.crashReplays).containsExactly(reports.resolve("crash-tick" + failed + ".replay"));
        for (Path file : recorded ? List.of(fixture.crashReplays.get(0), replay) : fixture.crashReplays) {
            try (Replay<TextWorld> again = Playback.open(file, fixture.rules, new ClientListener<>() {})) {
                assertThat(again.lastTick()).isEqualTo(failed);
                again.seek(failed - 1);
                assertThat(again.hash()).isEqualTo(fixture.log.hashAt(failed - 1));
                assertThatThrownBy(again::step)
                        .isInstanceOf(NumberFormatException.class)
                        .hasMessageContaining("boom");
                assertThatThrownBy(again::step).hasMessageContaining("seek first");
            }
            assertThat(fixture.restart(ServerOptions.of(keyed).withLoad(file))
                            .room
                            .tick())
                    .isEqualTo(failed - 1);
        }
    }
}

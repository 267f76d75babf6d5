package dev.tactus.scenario;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tactus.config.Playout;
import dev.tactus.config.Settings;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Outcome;
import dev.tactus.match.Replay;
import dev.tactus.match.Room;
import dev.tactus.match.ServerOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TickRateTest {
    @ParameterizedTest
    @CsvSource({"60,20", "20,128", "2,1000", "1000,2"})
    void everyPeerChangesOnTheAnnouncedTick(int before, int after) {
        ServerFixture fixture = new ServerFixture(
                ServerFixture.DEFAULTS.with(Settings.TICK_RATE, before).with(Settings.HASH_INTERVAL, 2));
        ScenarioClient ada = fixture.join("Ada");
        ScenarioClient bob = fixture.join("Bob", ServerFixture.DEFAULTS.with(Settings.PLAYOUT, Playout.SMOOTH));
        List<Long> atNewRate = new ArrayList<>();
        ada.rules.onStep = tick -> {
            if (tick.rate() == after) {
                atNewRate.add(tick.number());
            }
        };

        fixture.room.setTickRate(after);
        fixture.await(() -> !fixture.rates.isEmpty(), ofSeconds(1));
        long announced = fixture.rates.keySet().iterator().next();
        fixture.run(2010);

        assertThat(fixture.rates).hasSize(1).containsValue(after);
        assertThat(atNewRate).first().isEqualTo(announced + 1);
        assertThat(fixture.room.tick() - announced).isBetween(2L * after, 2L * after + after / 50);
        assertThat(fixture.room.tickRate()).isEqualTo(after);
        assertThat(bob.client.tickRate()).isEqualTo(after);
        assertThat(fixture.room.tick() - bob.client.tick()).isLessThanOrEqualTo(1 + after / 10);
        fixture.assertAgree(ada, bob);
        assertThat(fixture.server.count(Counter.RECONNECTS)).isZero();
        assertThat(ada.loaded).hasSize(1);
    }

    @Test
    void matchTimeKeepsPaceWithTheClockAcrossChanges() {
        ServerFixture fixture = new ServerFixture();
        long[] playedNs = {0};
        fixture.rules.onStep = tick -> {
            playedNs[0] += tick.lengthNs();
            assertThat(tick.timeNs()).isEqualTo(playedNs[0]);
        };
        for (int rate : new int[] {7, 1000, 33, 128}) {
            fixture.room.setTickRate(rate);
            fixture.run(1500);
        }

        assertThat(playedNs[0] / ServerFixture.MS).isBetween(5975L, 6000L);
    }

    @Test
    void aJoinerAndAClientThatWasCutOffGetTheNewRate() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ada = fixture.join("Ada");
        ada.node.setCut(true);
        fixture.run(1500);
        fixture.room.setTickRate(25);
        fixture.run(1000);
        ada.node.setCut(false);
        fixture.run(3000);
        ScenarioClient bob = fixture.join("Bob");

        assertThat(fixture.server.count(Counter.RECONNECTS)).isPositive();
        assertThat(List.of(ada.client.tickRate(), bob.client.tickRate())).containsOnly(25);
        fixture.assertAgree(ada, bob);
    }

    @Test
    void aPausedMatchChangesWhenItGoesOn() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ada = fixture.join("Ada");
        fixture.room.pause();
        fixture.run(200);
        long tick = fixture.room.tick();
        fixture.room.setTickRate(10);
        fixture.room.setTickRate(30);
        fixture.run(1000);
        assertThat(fixture.room.phase()).isEqualTo(Room.Phase.PAUSED);
        assertThat(fixture.room.tick()).isEqualTo(tick);

        fixture.room.resume();
        fixture.assertAgree(ada);
        assertThat(fixture.rates).hasSize(1).containsEntry(tick + 1, 30);
        assertThat(fixture.room.tick() - tick).isBetween(89L, 91L);
    }

    @Test
    void theNextMatchKeepsTheRate() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ada = fixture.join("Ada");
        fixture.room.setTickRate(30);
        fixture.room.start(new byte[0]);
        fixture.await(() -> ada.loaded.size() == 2, ofSeconds(2));

        assertThat(ada.client.tickRate()).isEqualTo(30);
    }

    @Test
    void anInputAimedFarAheadIsNotHeldForMinutesByASlowerRate() {
        ServerFixture fixture = new ServerFixture(ServerFixture.DEFAULTS.with(Settings.TICK_RATE, 1000));
        ScenarioClient ada = fixture.join("Ada");
        long id = ada.client.sendAt(ada.client.tick() + 900, new UnsafeBuffer(TextWorld.bytes("late")), 0, 4);
        fixture.run(100);
        fixture.room.setTickRate(2);
        fixture.run(2500);

        assertThat(ada.outcomes).containsEntry(id, Outcome.APPLIED);
    }

    @Test
    void savesAndReplaysKeepIt(@TempDir Path directory) {
        Path save = directory.resolve("world.save");
        Path recording = directory.resolve("match.replay");
        ServerFixture fixture = new ServerFixture(ServerFixture.DEFAULTS
                .with(Settings.SAVE_FILE, Optional.of(save))
                .with(Settings.REPLAY_FILE, Optional.of(recording)));
        fixture.run(1000);
        fixture.room.setTickRate(24);
        fixture.run(4000);
        fixture.server.close();
        long announced = fixture.rates.keySet().iterator().next();

        assertThat(fixture.play(recording).hashes).isEqualTo(fixture.log.hashes);
        try (Replay<TextWorld> replay = fixture.replay(recording, new PeerLog(() -> 0))) {
            replay.seek(announced);
            assertThat(replay.tickRate()).isEqualTo(24);
            replay.seek(announced - 1);
            assertThat(replay.tickRate()).isEqualTo(60);
        }
        ServerFixture loaded =
                fixture.restart(ServerOptions.of(ServerFixture.DEFAULTS).withLoad(save));
        ScenarioClient ada = loaded.awaitLive(loaded.dial(ClientOptions.named("Ada")));
        assertThat(List.of(loaded.room.tickRate(), ada.client.tickRate())).containsOnly(24);
    }

    @Test
    void aRateOutOfRangeIsRefused() {
        ServerFixture fixture = new ServerFixture();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> fixture.room.setTickRate(0))
                .withMessage("A tick rate must be from 1 to 1000, not 0");
        assertThatIllegalArgumentException().isThrownBy(() -> fixture.server.setTickRate(1001));
    }
}

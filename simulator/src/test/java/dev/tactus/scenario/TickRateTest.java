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
        Table table = new Table(Table.DEFAULTS.with(Settings.TICK_RATE, before).with(Settings.HASH_INTERVAL, 2));
        Player ada = table.seat("Ada");
        Player bob = table.seat("Bob", Table.DEFAULTS.with(Settings.PLAYOUT, Playout.SMOOTH));
        List<Long> atNewRate = new ArrayList<>();
        ada.rules.onStep = tick -> {
            if (tick.rate() == after) {
                atNewRate.add(tick.number());
            }
        };

        table.room.setTickRate(after);
        table.await(() -> !table.rates.isEmpty(), ofSeconds(1));
        long announced = table.rates.keySet().iterator().next();
        table.run(2010);

        assertThat(table.rates).hasSize(1).containsValue(after);
        assertThat(atNewRate).first().isEqualTo(announced + 1);
        assertThat(table.room.tick() - announced).isBetween(2L * after, 2L * after + after / 50);
        assertThat(table.room.tickRate()).isEqualTo(after);
        assertThat(bob.client.tickRate()).isEqualTo(after);
        assertThat(table.room.tick() - bob.client.tick()).isLessThanOrEqualTo(1 + after / 10);
        table.assertAgree(ada, bob);
        assertThat(table.server.count(Counter.RECONNECTS)).isZero();
        assertThat(ada.loaded).hasSize(1);
    }

    @Test
    void matchTimeKeepsPaceWithTheClockAcrossChanges() {
        Table table = new Table();
        long[] playedNs = {0};
        table.rules.onStep = tick -> {
            playedNs[0] += tick.lengthNs();
            assertThat(tick.timeNs()).isEqualTo(playedNs[0]);
        };
        for (int rate : new int[] {7, 1000, 33, 128}) {
            table.room.setTickRate(rate);
            table.run(1500);
        }

        assertThat(playedNs[0] / Table.MS).isBetween(5975L, 6000L);
    }

    @Test
    void aJoinerAndAClientThatWasCutOffGetTheNewRate() {
        Table table = new Table();
        Player ada = table.seat("Ada");
        ada.node.setCut(true);
        table.run(1500);
        table.room.setTickRate(25);
        table.run(1000);
        ada.node.setCut(false);
        table.run(3000);
        Player bob = table.seat("Bob");

        assertThat(table.server.count(Counter.RECONNECTS)).isPositive();
        assertThat(List.of(ada.client.tickRate(), bob.client.tickRate())).containsOnly(25);
        table.assertAgree(ada, bob);
    }

    @Test
    void aPausedMatchChangesWhenItGoesOn() {
        Table table = new Table();
        Player ada = table.seat("Ada");
        table.room.pause();
        table.run(200);
        long tick = table.room.tick();
        table.room.setTickRate(10);
        table.room.setTickRate(30);
        table.run(1000);
        assertThat(table.room.phase()).isEqualTo(Room.Phase.PAUSED);
        assertThat(table.room.tick()).isEqualTo(tick);

        table.room.resume();
        table.assertAgree(ada);
        assertThat(table.rates).hasSize(1).containsEntry(tick + 1, 30);
        assertThat(table.room.tick() - tick).isBetween(89L, 91L);
    }

    @Test
    void theNextMatchKeepsTheRate() {
        Table table = new Table();
        Player ada = table.seat("Ada");
        table.room.setTickRate(30);
        table.room.start(new byte[0]);
        table.await(() -> ada.loaded.size() == 2, ofSeconds(2));

        assertThat(ada.client.tickRate()).isEqualTo(30);
    }

    @Test
    void anInputAimedFarAheadIsNotHeldForMinutesByASlowerRate() {
        Table table = new Table(Table.DEFAULTS.with(Settings.TICK_RATE, 1000));
        Player ada = table.seat("Ada");
        long id = ada.client.sendAt(ada.client.tick() + 900, new UnsafeBuffer(World.bytes("late")), 0, 4);
        table.run(100);
        table.room.setTickRate(2);
        table.run(2500);

        assertThat(ada.outcomes).containsEntry(id, Outcome.APPLIED);
    }

    @Test
    void savesAndReplaysKeepIt(@TempDir Path directory) {
        Path save = directory.resolve("world.save");
        Path recording = directory.resolve("match.replay");
        Table table = new Table(Table.DEFAULTS
                .with(Settings.SAVE_FILE, Optional.of(save))
                .with(Settings.REPLAY_FILE, Optional.of(recording)));
        table.run(1000);
        table.room.setTickRate(24);
        table.run(4000);
        table.server.close();
        long announced = table.rates.keySet().iterator().next();

        assertThat(table.play(recording).hashes).isEqualTo(table.log.hashes);
        try (Replay<World> replay = table.replay(recording, new Log(() -> 0))) {
            replay.seek(announced);
            assertThat(replay.tickRate()).isEqualTo(24);
            replay.seek(announced - 1);
            assertThat(replay.tickRate()).isEqualTo(60);
        }
        Table loaded = table.restart(ServerOptions.of(Table.DEFAULTS).withLoad(save));
        Player ada = loaded.live(loaded.dial(ClientOptions.named("Ada")));
        assertThat(List.of(loaded.room.tickRate(), ada.client.tickRate())).containsOnly(24);
    }

    @Test
    void aRateOutOfRangeIsRefused() {
        Table table = new Table();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> table.room.setTickRate(0))
                .withMessage("A tick rate must be from 1 to 1000, not 0");
        assertThatIllegalArgumentException().isThrownBy(() -> table.server.setTickRate(1001));
    }
}

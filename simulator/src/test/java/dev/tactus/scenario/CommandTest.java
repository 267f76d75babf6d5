package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static dev.tactus.scenario.Table.DEFAULTS;
import static dev.tactus.scenario.Table.MS;
import static dev.tactus.scenario.World.bytes;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Event;
import dev.tactus.game.Event.Kind;
import dev.tactus.game.Limits;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Member;
import dev.tactus.match.Outcome;
import dev.tactus.scenario.Log.Seen;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CommandTest {
    private static final Conditions WRETCHED = CLEAN.withLoss(0.3)
            .withDuplication(0.2)
            .withReordering(0.2, ofMillis(80))
            .withJitter(ofMillis(20));

    @ParameterizedTest
    @EnumSource(Threading.class)
    void eachIsAppliedOnceAndInOrderUnderLossDuplicationAndReordering(Threading threading) {
        Settings settings = DEFAULTS.with(Settings.THREADING, threading);
        Table table = new Table(settings);
        Player ann = table.live(table.dial(
                table.network.newClient(WRETCHED), ClientOptions.named("Ann").withSettings(settings)));
        List<String> commands = Player.numbered("command ", 500);

        List<Long> ids = new ArrayList<>();
        for (String command : commands) {
            ids.add(ann.send(command));
            table.run(7);
        }

        table.assertAgree(ann);
        assertThat(table.log.commands()).isEqualTo(commands);
        assertThat(ann.log.commands()).isEqualTo(commands);
        assertThat(ann.outcomes.keySet()).containsExactlyElementsOf(ids);
        assertThat(ann.outcomes.values()).containsOnly(Outcome.APPLIED);
    }

    @Test
    void oneSentBeforeTheClientIsLiveWaitsUntilThen() {
        Table table = new Table();
        Player ann = table.dial(ClientOptions.named("Ann"));

        long id = ann.send("early");
        table.run(2000);

        assertThat(table.log.events).extracting(Seen::kind).containsExactly(Kind.JOINED, Kind.COMMAND);
        assertThat(ann.outcomes).containsExactly(Map.entry(id, Outcome.APPLIED));
    }

    @Test
    void aBundleIsOrderedByTimestampAndNotByArrival() {
        Table table = new Table(DEFAULTS.with(Settings.TICK_RATE, 2).with(Settings.HASH_INTERVAL, 2));
        Player near = table.seat("Near", Conditions.roundTrip(ofMillis(4)));
        Player far = table.seat("Far", Conditions.roundTrip(ofMillis(160)));
        table.run(3000);
        long tick = table.room.tick();
        table.await(() -> table.room.tick() > tick, ofSeconds(1));
        table.run(100);

        far.send("first");
        table.run(10);
        near.send("second");

        table.assertAgree(near, far);
        assertThat(table.log.commands()).containsExactly("first", "second");
        assertThat(table.log.command("second").timeNs()
                        - table.log.command("first").timeNs())
                .isCloseTo(10 * MS, within(MS));
    }

    @Test
    void theGameRefusesOrThrowsAndOnlyTheSenderHearsOfIt() {
        Table table = new Table();
        Player ann = table.seat("Ann");

        Stream.of("before", "forbidden", "unreadable", "after").forEach(ann::send);

        table.assertAgree(ann);
        assertThat(table.log.commands()).containsExactly("before", "after");
        assertThat(ann.outcomes.values())
                .containsExactly(Outcome.APPLIED, Outcome.REFUSED, Outcome.REFUSED, Outcome.APPLIED);
        assertThat(table.server.count(Counter.INPUTS_REFUSED)).isEqualTo(2);
    }

    @Test
    void aClientWithoutASeatIsNotTakenForTheServer() {
        Table table = new Table();
        Player watcher = table.live(table.dial(ClientOptions.named("Watcher").asSpectator()));

        table.room.kick(Client.NO_PLAYER, "An index names no spectator");
        table.room.send(bytes("storm"));

        table.assertAgree(watcher);
        assertThat(watcher.client.player())
                .isEqualTo(Client.NO_PLAYER)
                .isNotEqualTo(watcher.log.command("storm").player());
        assertThat(table.room.members()).extracting(Member::player).containsExactly(Client.NO_PLAYER);
        assertThat(table.dial(ClientOptions.named("Ann")).client.player()).isEqualTo(Client.NO_PLAYER);
    }

    @Test
    void theServersOwnAreSequencedForEverybody() {
        Table table = new Table();
        Player ann = table.seat("Ann");

        table.room.send(bytes("ring the storm in"));

        table.assertAgree(ann);
        assertThat(ann.log.command("ring the storm in").player()).isEqualTo(Event.SERVER);
        assertThat(ann.log.effects).containsExactly("ring the storm in");
        assertThat(table.log.effects).containsExactly("ring the storm in");
    }

    @Test
    void aTargetTickIsHonouredIfItIsOpenAndNear() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        long now = table.room.tick();

        sendAt(ann, now - 5, "past");
        sendAt(ann, now + 600, "far");
        sendAt(ann, now + 40, "near");
        ann.send("behind it");

        table.assertAgree(ann);
        assertThat(table.log.commands()).containsExactly("past", "far", "near", "behind it");
        assertThat(table.log.command("far").tick()).isLessThanOrEqualTo(now + 3);
        assertThat(table.log.command("near").tick()).isEqualTo(now + 40);
        assertThat(table.log.command("behind it").tick()).isEqualTo(now + 40);
    }

    @Test
    void anInputDelayTakesAwayTheAdvantageOfALowPing() {
        Table table = new Table(DEFAULTS.with(Settings.INPUT_DELAY, ofMillis(120)));
        Player near = table.seat("Near", Conditions.roundTrip(ofMillis(4)));
        Player far = table.seat("Far", Conditions.roundTrip(ofMillis(200)));
        table.run(3000);
        long tick = table.room.tick();
        table.await(() -> table.room.tick() > tick, ofSeconds(1));
        table.run(5);

        near.send("near");
        far.send("far");

        table.assertAgree(near, far);
        assertThat(table.log.of(Kind.COMMAND)).extracting(Seen::tick).containsExactly(tick + 9, tick + 9);
    }

    @ParameterizedTest
    @CsvSource({"4, 1024, 4", "16, 30, 3", "16, 16, 1"})
    void aBurstIsSpreadOverTicksByTheBudget(int inputs, int bytes, long perTick) {
        Table table = new Table(
                DEFAULTS.with(Settings.INPUT_MAX_PER_TICK, inputs).with(Settings.INPUT_MAX_BYTES_PER_TICK, bytes));
        Player ann = table.seat("Ann");

        for (int i = 0; i < 60; i++) {
            ann.send("ten bytes!");
        }

        table.assertAgree(ann);
        Map<Long, Long> byTick =
                table.log.of(Kind.COMMAND).stream().collect(Collectors.groupingBy(Seen::tick, Collectors.counting()));
        assertThat(table.log.commands()).hasSize(60);
        assertThat(byTick.values()).contains(perTick).allMatch(count -> count <= perTick);
    }

    @ParameterizedTest
    @CsvSource({"8, 1024", "4096, 15"})
    void aFullQueueIsReportedToTheCallerAndLosesNothingThatItTook(int size, int fitting) {
        Table table = new Table();
        Player ann = table.seat("Ann");

        int queued = 0;
        while (queued < 5000 && ann.client.send(new byte[size]) != Client.NOT_QUEUED) {
            queued++;
        }

        assertThat(queued).isEqualTo(fitting);
        assertThat(ann.client.statistics().queuedInputs()).isEqualTo(fitting);
        table.assertAgree(ann);
        assertThat(table.log.commands()).hasSize(fitting);
        assertThat(ann.send("room again")).isNotEqualTo(Client.NOT_QUEUED);
    }

    @Test
    void aBundleOfManyDatagramsArrivesWholeUnderLoss() {
        Table table = new Table(DEFAULTS.with(Settings.TICK_RATE, 1).with(Settings.HASH_INTERVAL, 1));
        Player[] players = Player.numbered("Player ", 5).stream()
                .map(name -> table.seat(name, CLEAN.withLoss(0.1)))
                .toArray(Player[]::new);

        for (Player player : players) {
            player.send(String.valueOf(player.client.player()).repeat(Limits.COMMAND_BYTES));
        }
        table.run(2000);

        table.assertAgree(players);
        assertThat(table.log.of(Kind.COMMAND).stream().map(Seen::tick).distinct())
                .hasSizeLessThan(3);
        assertThat(players[0].log.commands()).hasSize(5).isEqualTo(table.log.commands());
    }

    @Test
    void anEmptyOneCountsAndAnOverlongOneIsRefusedAtTheCall() {
        Table table = new Table();
        Player ann = table.seat("Ann");

        ann.send("");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ann.client.send(new byte[Limits.COMMAND_BYTES + 1]))
                .withMessageContainingAll("4096", "4097");
        assertThatIllegalArgumentException().isThrownBy(() -> ann.client.hold(new byte[Limits.HELD_BYTES + 1]));
        assertThatIllegalArgumentException().isThrownBy(() -> table.room.send(new byte[Limits.COMMAND_BYTES + 1]));
        table.assertAgree(ann);
        assertThat(table.log.commands()).containsExactly("");
    }

    private static void sendAt(Player player, long tick, String text) {
        player.client.sendAt(tick, bytes(text));
    }
}

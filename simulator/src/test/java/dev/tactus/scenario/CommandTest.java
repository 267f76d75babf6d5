package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.ServerFixture.MS;
import static dev.tactus.scenario.TextWorld.bytes;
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
import dev.tactus.scenario.PeerLog.Seen;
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
    private static final Conditions VERY_LOSSY = CLEAN.withLoss(0.3)
            .withDuplication(0.2)
            .withReordering(0.2, ofMillis(80))
            .withJitter(ofMillis(20));

    @ParameterizedTest
    @EnumSource(Threading.class)
    void eachIsAppliedOnceAndInOrderUnderLossDuplicationAndReordering(Threading threading) {
        Settings settings = DEFAULTS.with(Settings.THREADING, threading);
        ServerFixture fixture = new ServerFixture(settings);
        ScenarioClient ann = fixture.awaitLive(fixture.dial(
                fixture.network.newClient(VERY_LOSSY),
                ClientOptions.named("Ann").withSettings(settings)));
        List<String> commands = ScenarioClient.numbered("command ", 500);

        List<Long> ids = new ArrayList<>();
        for (String command : commands) {
            ids.add(ann.send(command));
            fixture.run(7);
        }

        fixture.assertAgree(ann);
        assertThat(fixture.log.commands()).isEqualTo(commands);
        assertThat(ann.log.commands()).isEqualTo(commands);
        assertThat(ann.outcomes.keySet()).containsExactlyElementsOf(ids);
        assertThat(ann.outcomes.values()).containsOnly(Outcome.APPLIED);
    }

    @Test
    void oneSentBeforeTheClientIsLiveWaitsUntilThen() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.dial(ClientOptions.named("Ann"));

        long id = ann.send("early");
        fixture.run(2000);

        assertThat(fixture.log.events).extracting(Seen::kind).containsExactly(Kind.JOINED, Kind.COMMAND);
        assertThat(ann.outcomes).containsExactly(Map.entry(id, Outcome.APPLIED));
    }

    @Test
    void aBundleIsOrderedByTimestampAndNotByArrival() {
        ServerFixture fixture =
                new ServerFixture(DEFAULTS.with(Settings.TICK_RATE, 2).with(Settings.HASH_INTERVAL, 2));
        ScenarioClient near = fixture.join("Near", Conditions.roundTrip(ofMillis(4)));
        ScenarioClient far = fixture.join("Far", Conditions.roundTrip(ofMillis(160)));
        fixture.run(3000);
        long tick = fixture.room.tick();
        fixture.await(() -> fixture.room.tick() > tick, ofSeconds(1));
        fixture.run(100);

        far.send("first");
        fixture.run(10);
        near.send("second");

        fixture.assertAgree(near, far);
        assertThat(fixture.log.commands()).containsExactly("first", "second");
        assertThat(fixture.log.command("second").timeNs()
                        - fixture.log.command("first").timeNs())
                .isCloseTo(10 * MS, within(MS));
    }

    @Test
    void theGameRefusesOrThrowsAndOnlyTheSenderHearsOfIt() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        Stream.of("before", "forbidden", "unreadable", "after").forEach(ann::send);

        fixture.assertAgree(ann);
        assertThat(fixture.log.commands()).containsExactly("before", "after");
        assertThat(ann.outcomes.values())
                .containsExactly(Outcome.APPLIED, Outcome.REFUSED, Outcome.REFUSED, Outcome.APPLIED);
        assertThat(fixture.server.count(Counter.INPUTS_REFUSED)).isEqualTo(2);
    }

    @Test
    void aClientWithoutASeatIsNotTakenForTheServer() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient watcher =
                fixture.awaitLive(fixture.dial(ClientOptions.named("Watcher").asSpectator()));

        fixture.room.kick(Client.NO_PLAYER, "An index names no spectator");
        fixture.room.send(bytes("storm"));

        fixture.assertAgree(watcher);
        assertThat(watcher.client.player())
                .isEqualTo(Client.NO_PLAYER)
                .isNotEqualTo(watcher.log.command("storm").player());
        assertThat(fixture.room.members()).extracting(Member::player).containsExactly(Client.NO_PLAYER);
        assertThat(fixture.dial(ClientOptions.named("Ann")).client.player()).isEqualTo(Client.NO_PLAYER);
    }

    @Test
    void theServersOwnAreSequencedForEverybody() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        fixture.room.send(bytes("ring the storm in"));

        fixture.assertAgree(ann);
        assertThat(ann.log.command("ring the storm in").player()).isEqualTo(Event.SERVER);
        assertThat(ann.log.effects).containsExactly("ring the storm in");
        assertThat(fixture.log.effects).containsExactly("ring the storm in");
    }

    @Test
    void aTargetTickIsHonouredIfItIsOpenAndNear() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        long now = fixture.room.tick();

        sendAt(ann, now - 5, "past");
        sendAt(ann, now + 600, "far");
        sendAt(ann, now + 40, "near");
        ann.send("behind it");

        fixture.assertAgree(ann);
        assertThat(fixture.log.commands()).containsExactly("past", "far", "near", "behind it");
        assertThat(fixture.log.command("far").tick()).isLessThanOrEqualTo(now + 3);
        assertThat(fixture.log.command("near").tick()).isEqualTo(now + 40);
        assertThat(fixture.log.command("behind it").tick()).isEqualTo(now + 40);
    }

    @Test
    void anInputDelayTakesAwayTheAdvantageOfALowPing() {
        ServerFixture fixture = new ServerFixture(DEFAULTS.with(Settings.INPUT_DELAY, ofMillis(120)));
        ScenarioClient near = fixture.join("Near", Conditions.roundTrip(ofMillis(4)));
        ScenarioClient far = fixture.join("Far", Conditions.roundTrip(ofMillis(200)));
        fixture.run(3000);
        long tick = fixture.room.tick();
        fixture.await(() -> fixture.room.tick() > tick, ofSeconds(1));
        fixture.run(5);

        near.send("near");
        far.send("far");

        fixture.assertAgree(near, far);
        assertThat(fixture.log.of(Kind.COMMAND)).extracting(Seen::tick).containsExactly(tick + 9, tick + 9);
    }

    @ParameterizedTest
    @CsvSource({"4, 1024, 4", "16, 30, 3", "16, 16, 1"})
    void aBurstIsSpreadOverTicksByTheBudget(int inputs, int bytes, long perTick) {
        ServerFixture fixture = new ServerFixture(
                DEFAULTS.with(Settings.INPUT_MAX_PER_TICK, inputs).with(Settings.INPUT_MAX_BYTES_PER_TICK, bytes));
        ScenarioClient ann = fixture.join("Ann");

        for (int i = 0; i < 60; i++) {
            ann.send("ten bytes!");
        }

        fixture.assertAgree(ann);
        Map<Long, Long> byTick =
                fixture.log.of(Kind.COMMAND).stream().collect(Collectors.groupingBy(Seen::tick, Collectors.counting()));
        assertThat(fixture.log.commands()).hasSize(60);
        assertThat(byTick.values()).contains(perTick).allMatch(count -> count <= perTick);
    }

    @ParameterizedTest
    @CsvSource({"8, 1024", "4096, 15"})
    void aFullQueueIsReportedToTheCallerAndLosesNothingThatItTook(int size, int fitting) {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        int queued = 0;
        while (queued < 5000 && ann.client.send(new byte[size]) != Client.NOT_QUEUED) {
            queued++;
        }

        assertThat(queued).isEqualTo(fitting);
        assertThat(ann.client.statistics().queuedInputs()).isEqualTo(fitting);
        fixture.assertAgree(ann);
        assertThat(fixture.log.commands()).hasSize(fitting);
        assertThat(ann.send("room again")).isNotEqualTo(Client.NOT_QUEUED);
    }

    @Test
    void aBundleOfManyDatagramsArrivesWholeUnderLoss() {
        ServerFixture fixture =
                new ServerFixture(DEFAULTS.with(Settings.TICK_RATE, 1).with(Settings.HASH_INTERVAL, 1));
        ScenarioClient[] players = ScenarioClient.numbered("Player ", 5).stream()
                .map(name -> fixture.join(name, CLEAN.withLoss(0.1)))
                .toArray(ScenarioClient[]::new);

        for (ScenarioClient player : players) {
            player.send(String.valueOf(player.client.player()).repeat(Limits.COMMAND_BYTES));
        }
        fixture.run(2000);

        fixture.assertAgree(players);
        assertThat(fixture.log.of(Kind.COMMAND).stream().map(Seen::tick).distinct())
                .hasSizeLessThan(3);
        assertThat(players[0].log.commands()).hasSize(5).isEqualTo(fixture.log.commands());
    }

    @Test
    void anEmptyOneCountsAndAnOverlongOneIsRefusedAtTheCall() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        ann.send("");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ann.client.send(new byte[Limits.COMMAND_BYTES + 1]))
                .withMessageContainingAll("4096", "4097");
        assertThatIllegalArgumentException().isThrownBy(() -> ann.client.hold(new byte[Limits.HELD_BYTES + 1]));
        assertThatIllegalArgumentException().isThrownBy(() -> fixture.room.send(new byte[Limits.COMMAND_BYTES + 1]));
        fixture.assertAgree(ann);
        assertThat(fixture.log.commands()).containsExactly("");
    }

    private static void sendAt(ScenarioClient player, long tick, String text) {
        player.client.sendAt(tick, bytes(text));
    }
}

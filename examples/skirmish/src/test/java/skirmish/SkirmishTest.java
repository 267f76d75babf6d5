package skirmish;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tactus.game.Message;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.LocalPlayer;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status.Phase;
import dev.tactus.testing.DeterminismCheck;
import dev.tactus.testing.SimulatedLink;
import dev.tactus.testing.SimulatedMatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import skirmish.rules.Army;
import skirmish.rules.Battle;
import skirmish.rules.Kind;
import skirmish.rules.Order;
import skirmish.rules.Result;
import skirmish.rules.SkirmishGame;
import skirmish.rules.Team;
import skirmish.rules.Unit;

class SkirmishTest {
    private static final SimulatedLink LOSSY =
            SimulatedLink.roundTrip(ofMillis(100)).withLoss(0.05);

    private final SimulatedMatch<Battle> match = SimulatedMatch.host(Main.GAME, ServerOptions.of(Main.SETTINGS), 1);
    private final List<String> chat = new ArrayList<>();
    private final List<Result> results = new ArrayList<>();
    private final Client<Battle> ann =
            match.join(Main.players(List.of("Ann"), Team.RED), LOSSY, new ClientListener<>() {
                @Override
                public void onChat(int player, String name, String text) {
                    chat.add(name + ": " + text);
                }

                @Override
                public void onEnd(byte[] result) {
                    results.add(Message.decode(result, Result.class));
                }
            });

    @AfterEach
    void close() {
        match.close();
    }

    @Test
    void theRulesAreDeterministicThroughAFight() {
        boolean[] fought = {false};
        DeterminismCheck.of(SkirmishGame::new)
                .withTicks(2400)
                .withDrawing(
                        battle -> fought[0] |= battle.units.stream().anyMatch(unit -> unit.health < unit.kind.health))
                .run()
                .assertPassed();

        assertTrue(fought[0], "the check saw no unit hurt");
    }

    @Test
    void playersMeetInTheLobbyPlayAndHaveARematch() {
        Client<Battle> bob = join(Team.RED, "Bob");
        until(() -> ann.lobby().size() == 2 && bob.lobby().size() == 2);
        bob.chat("I'll take blue");
        bob.setJoinData(Team.BLUE);
        bob.setReady(true);
        match.run(ofSeconds(2));
        assertEquals(List.of("Bob: I'll take blue"), chat);
        assertEquals(
                List.of("Bob"),
                ann.lobby().stream()
                        .filter(LobbyMember::isReady)
                        .map(LobbyMember::name)
                        .toList());
        assertEquals(Phase.WAITING, ann.status().phase());

        begin(ann, bob);
        assertEquals(List.of("Ann RED", "Bob BLUE"), sides());
        bob.send(new Order.Surrender());
        until(() -> !ann.lobby().isEmpty() && !bob.lobby().isEmpty() && !results.isEmpty());
        assertEquals(List.of(new Result(List.of(Team.RED))), results);

        ann.setJoinData(Team.BLUE);
        bob.setJoinData(Team.RED);
        begin(ann, bob);
        assertEquals(List.of("Ann BLUE", "Bob RED"), sides());
        assertFalse(army(bob).isDefeated());
        match.assertInSync();
    }

    @Test
    void aBotStandsInWhileALinkIsDownAndHandsTheArmyBack() {
        Client<Battle> bob = join(Team.BLUE, "Bob");
        begin(ann, bob);
        match.run(ofSeconds(3));
        assertEquals(0, soldiers(bob));

        match.setLink(bob, SimulatedLink.CUT);
        match.run(ofSeconds(4));
        assertTrue(army(bob).isBot);
        assertTrue(soldiers(bob) > 0);

        match.setLink(bob, LOSSY);
        until(() -> !army(bob).isBot);
        long trained = soldiers(bob);
        match.run(ofSeconds(10));
        assertEquals(trained, soldiers(bob));
        match.assertInSync();
    }

    @Test
    void aBotPlaysOnForALeaverAndBeatsAnIdlePlayer() {
        Client<Battle> bob = join(Team.BLUE, "Bob");
        begin(ann, bob);
        bob.close();

        match.runUntil(() -> !results.isEmpty(), ofSeconds(120));

        assertEquals(List.of(new Result(List.of(Team.BLUE))), results);
        assertEquals(List.of("Ann RED", "Bob BLUE"), sides());
    }

    @Test
    void twoLocalPlayersCommandAnArmyEach() {
        Client<Battle> couch = join(Team.BLUE, "Bob", "Cy");
        begin(ann, couch);
        LocalPlayer cy = couch.localPlayers().get(1);
        couch.send(new Order.Train(Kind.KNIGHT));
        cy.send(new Order.Train(Kind.ARCHER));
        cy.send(new Order.Train(Kind.ARCHER));
        cy.send(new Order.March(300, 400));
        match.run(ofSeconds(1));

        assertEquals(List.of("Ann RED", "Bob BLUE", "Cy RED"), sides());
        assertEquals(List.of(0L, 1L, 2L), List.of(soldiers(ann), soldiers(couch), soldiers(cy)));
        assertEquals(300, army(cy).rallyX);
        match.assertInSync();
    }

    @Test
    void aLateJoinerGetsAnArmyAndTheUnitsThatReferToEachOther() {
        begin(ann);
        ann.send(new Order.Train(Kind.KNIGHT));
        ann.send(new Order.Attack(ann.confirmedState().armies.get(1).base.id));
        match.run(ofSeconds(2));

        Client<Battle> bob = join(Team.RED, "Bob");
        until(() -> bob.status().isLive() && bob.confirmedState().armyOf(bob.player()) != null);

        assertEquals(List.of("Ann RED", "Bob RED", "Computer BLUE"), sides());
        Battle seen = bob.confirmedState();
        Unit knight = seen.units.stream()
                .filter(unit -> unit.army.team == Team.RED && unit.kind == Kind.KNIGHT)
                .findFirst()
                .orElseThrow();
        assertSame(seen.armyOf(ann.player()), knight.army);
        assertSame(seen.armies.get(1).base, knight.target);
        match.assertInSync();
    }

    @Test
    void ordersThatDoNotFitTheStateDoNothing() {
        begin(ann);
        for (int i = 0; i < 5; i++) {
            ann.send(new Order.Train(Kind.ARCHER));
        }
        ann.send(new Order.Attack(army(ann).base.id));
        ann.send(new Order.Attack(9999));
        match.run(ofSeconds(1));

        assertEquals(2, soldiers(ann), "there was gold for two");
        assertNull(army(ann).focus);
    }

    private Client<Battle> join(Team team, String... names) {
        return match.join(Main.players(List.of(names), team), LOSSY);
    }

    @SafeVarargs
    private void begin(Client<Battle>... clients) {
        int players = Stream.of(clients)
                .mapToInt(client -> client.localPlayers().size())
                .sum();
        until(() -> ann.lobby().size() == players);
        Stream.of(clients).flatMap(client -> client.localPlayers().stream()).forEach(player -> player.setReady(true));
        until(() -> Stream.of(clients).allMatch(client -> client.status().isLive() && client.confirmedTick() > 0));
    }

    private void until(BooleanSupplier condition) {
        match.runUntil(condition, ofSeconds(10));
    }

    private Army army(LocalPlayer player) {
        return ann.confirmedState().armyOf(player.player());
    }

    private long soldiers(LocalPlayer player) {
        return ann.confirmedState().soldiers(army(player));
    }

    private List<String> sides() {
        return ann.confirmedState().armies.stream()
                .map(army -> army.name + " " + army.team)
                .sorted()
                .toList();
    }
}

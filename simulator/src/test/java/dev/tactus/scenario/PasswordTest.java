package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static dev.tactus.scenario.Table.DEFAULTS;
import static dev.tactus.scenario.World.bytes;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.match.Admission.Verdict;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PasswordTest {
    private static final String RIGHT = "open sesame";

    private final Table table = new Table(with(RIGHT));
    private final InetAddress shared = table.network.newClient(CLEAN).address();

    @Test
    void aClientWithAPasswordRefusesAServerWithoutOneAndTellsItNothing() {
        List<String> logins = new ArrayList<>();
        Table open = new Table(ServerOptions.of(DEFAULTS).withAdmission(request -> {
            logins.add(request.name());
            return CompletableFuture.completedFuture(Verdict.admit());
        }));

        Player ann =
                open.dial(ClientOptions.named("Ann").withSettings(with(RIGHT)).withToken(bytes("ticket")));

        open.refused(ann).assertClosed(Reason.WRONG_PASSWORD, "the server has none");
        open.seat("Bob");
        assertThat(logins).containsExactly("Bob");
    }

    @Test
    void passwordsThatLookTheSameAreTheSame() {
        Table composed = new Table(with("caf\u00e9 1"));

        composed.seat("Ann", with("cafe\u0301\u00a0\uff11"));

        composed.refused(composed.dial(ClientOptions.named("Bob").withSettings(with("cafe 1"))))
                .assertClosed(Reason.WRONG_PASSWORD);
    }

    @Test
    void guessesMadeAtOnceGetNoMoreAnswersThanTheLimit() {
        table.network.server().setSlowWorkDelay(ofMillis(5));
        List<Player> guessers = new ArrayList<>();
        Player.numbered("guess ", 20).forEach(guess -> guessers.add(dial(guess)));
        table.run(40);
        Player lucky = dial(RIGHT);

        guessers.forEach(table::refused);

        assertThat(guessers)
                .filteredOn(player -> player.client.status().reason() == Reason.WRONG_PASSWORD)
                .hasSize(5);
        table.refused(lucky).assertClosed(Reason.RATE_LIMITED);
    }

    @Test
    void aCrowdBehindOneAddressThatKnowsThePasswordAllGetsIn() {
        List<Player> crowd = IntStream.range(0, 12).mapToObj(i -> dial(RIGHT)).toList();

        crowd.forEach(table::live);

        assertThat(table.room.members()).hasSize(12);
    }

    @Test
    void aPlayerReconnectsThoughANeighbourHasUsedUpTheGuesses() {
        Player ann = table.seat("Ann", with(RIGHT));
        Player.numbered("guess ", 5).forEach(guess -> table.refused(dial(guess)));

        ann.node.changeAddress(shared);

        table.assertAgree(ann);
        assertThat(ann.client.count(Counter.RECONNECTS)).isOne();
    }

    @Test
    void theExchangeWaitsForHandshakeWorkAndDelaysNoTick() {
        Player ann = table.seat("Ann", with(RIGHT));
        table.network.server().setSlowWorkDelay(ofMillis(500));

        Player bob = dial(RIGHT);

        assertThat(table.await(bob::isLive, ofSeconds(5)))
                .as("two steps each of Noise and SRP")
                .isGreaterThan(2000);
        assertThat(table.room.tick() - ann.client.tick()).isLessThan(5);
        table.assertAgree(ann, bob);
    }

    private Player dial(String password) {
        ClientNode node = table.network.newClient(CLEAN);
        node.changeAddress(shared);
        return table.dial(node, ClientOptions.named("Guesser").withSettings(with(password)));
    }

    private static Settings with(String password) {
        return DEFAULTS.with(Settings.PASSWORD, Optional.of(password));
    }
}

package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.TextWorld.bytes;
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

    private final ServerFixture fixture = new ServerFixture(with(RIGHT));
    private final InetAddress shared = fixture.network.newClient(CLEAN).address();

    @Test
    void aClientWithAPasswordRefusesAServerWithoutOneAndTellsItNothing() {
        List<String> logins = new ArrayList<>();
        ServerFixture open = new ServerFixture(ServerOptions.of(DEFAULTS).withAdmission(request -> {
            logins.add(request.name());
            return CompletableFuture.completedFuture(Verdict.admit());
        }));

        ScenarioClient ann =
                open.dial(ClientOptions.named("Ann").withSettings(with(RIGHT)).withToken(bytes("ticket")));

        open.awaitRefusal(ann).assertClosed(Reason.WRONG_PASSWORD, "the server has none");
        open.join("Bob");
        assertThat(logins).containsExactly("Bob");
    }

    @Test
    void passwordsThatLookTheSameAreTheSame() {
        ServerFixture composed = new ServerFixture(with("caf\u00e9 1"));

        composed.join("Ann", with("cafe\u0301\u00a0\uff11"));

        composed.awaitRefusal(composed.dial(ClientOptions.named("Bob").withSettings(with("cafe 1"))))
                .assertClosed(Reason.WRONG_PASSWORD);
    }

    @Test
    void guessesMadeAtOnceGetNoMoreAnswersThanTheLimit() {
        fixture.network.server().setSlowWorkDelay(ofMillis(5));
        List<ScenarioClient> guessers = new ArrayList<>();
        ScenarioClient.numbered("guess ", 20).forEach(guess -> guessers.add(dial(guess)));
        fixture.run(40);
        ScenarioClient lucky = dial(RIGHT);

        guessers.forEach(fixture::awaitRefusal);

        assertThat(guessers)
                .filteredOn(player -> player.client.status().reason() == Reason.WRONG_PASSWORD)
                .hasSize(5);
        fixture.awaitRefusal(lucky).assertClosed(Reason.RATE_LIMITED);
    }

    @Test
    void aCrowdBehindOneAddressThatKnowsThePasswordAllGetsIn() {
        List<ScenarioClient> crowd =
                IntStream.range(0, 12).mapToObj(i -> dial(RIGHT)).toList();

        crowd.forEach(fixture::awaitLive);

        assertThat(fixture.room.members()).hasSize(12);
    }

    @Test
    void aPlayerReconnectsThoughANeighbourHasUsedUpTheGuesses() {
        ScenarioClient ann = fixture.join("Ann", with(RIGHT));
        ScenarioClient.numbered("guess ", 5).forEach(guess -> fixture.awaitRefusal(dial(guess)));

        ann.node.changeAddress(shared);
        ann.node.breakChannels();

        fixture.assertAgree(ann);
        assertThat(ann.client.count(Counter.RECONNECTS)).isOne();
    }

    @Test
    void theExchangeWaitsForHandshakeWorkAndDelaysNoTick() {
        ScenarioClient ann = fixture.join("Ann", with(RIGHT));
        fixture.network.server().setSlowWorkDelay(ofMillis(500));

        ScenarioClient bob = dial(RIGHT);

        assertThat(fixture.await(bob::isLive, ofSeconds(5)))
                .as("two steps each of Noise and SRP")
                .isGreaterThan(2000);
        assertThat(fixture.room.tick() - ann.client.tick()).isLessThan(5);
        fixture.assertAgree(ann, bob);
    }

    private ScenarioClient dial(String password) {
        ClientNode node = fixture.network.newClient(CLEAN);
        node.changeAddress(shared);
        return fixture.dial(node, ClientOptions.named("Guesser").withSettings(with(password)));
    }

    private static Settings with(String password) {
        return DEFAULTS.with(Settings.PASSWORD, Optional.of(password));
    }
}

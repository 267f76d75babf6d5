package dev.tactus.scenario;

import static dev.tactus.internal.simnet.Router.Kind.HOME;
import static dev.tactus.internal.simnet.Router.Kind.RANDOM_PORT;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.Router;
import dev.tactus.match.Admission;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Statistics.Path;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joining with an invite code, and what each end learns of the other. */
class JoinByCodeTest {
    @Test
    void aPastedCodeJoinsAndAMistypedOneOrOneWithoutARelayIsExplained() {
        InviteFixture match = new InviteFixture(HOME);
        String pasted = "join me: \"" + match.code.toLowerCase(Locale.ROOT).replace('-', ' ') + "\"!";
        String mistyped = (match.code.startsWith("7") ? "8" : "7") + match.code.substring(1);

        match.host.assertAgree(match.join(match.machine(HOME).dialling(pasted), "Ann"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> match.dial(match.machine(HOME).dialling(mistyped), "Bob"))
                .withMessageContaining("mistyped");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> match.host.dial(match.machine(HOME), ClientOptions.named("Cy")))
                .withMessageContaining("relay.address");
    }

    @Test
    void theCodeOfAHostWhoHasGoneHasExpiredAndWorksAgainAfterARestart() {
        InviteFixture match = new InviteFixture(HOME);
        ScenarioClient ann = match.join(match.machine(RANDOM_PORT), "Ann");
        match.host.server.close();
        match.host.awaitRefusal(ann).assertClosed(Reason.SERVER_CLOSED);

        match.host.awaitRefusal(match.dial(match.machine(HOME), "Bob")).assertClosed(Reason.UNREACHABLE, "expired");

        ServerFixture again = match.host.restart(ServerOptions.of(match.settings));
        again.await(() -> again.server.invite().isPresent(), ofSeconds(1));
        assertThat(again.server.invite()).contains(match.code);
        again.assertAgree(match.join(match.machine(HOME), "Cy"));
    }

    @Test
    void aCodeThatLeadsToAnotherKeyThanThePinnedOneIsRefused() {
        InviteFixture match = new InviteFixture(HOME);
        long startNs = match.network.elapsedNs();
        ScenarioClient ann = dialPinned(match, "Ann", ofSeconds(10));
        match.host.await(() -> ann.client.count(Counter.WRONG_SERVER_KEYS) == 1, ofSeconds(2));
        Duration oneAttempt = Duration.ofNanos(match.network.elapsedNs() - startNs);

        ScenarioClient hasty = dialPinned(match, "Bob", oneAttempt.plusMillis(100));
        match.host.await(() -> ann.isClosed() && hasty.isClosed(), ofSeconds(2));

        ann.assertClosed(Reason.WRONG_SERVER_KEY, match.host.server.fingerprint());
        hasty.assertClosed(Reason.WRONG_SERVER_KEY, match.host.server.fingerprint());
        assertThat(hasty.client.count(Counter.WRONG_SERVER_KEYS)).isOne();
    }

    @Test
    void bothEndsSayThatTheRelayDoesNotAnswer() {
        InviteFixture match = new InviteFixture(HOME);
        assertThat(match.host.server.inviteProblem()).isEmpty();
        match.relay.node().crash();

        ScenarioClient ann = match.dial(match.machine(HOME), "Ann");
        match.host.await(ann::isClosed, ofSeconds(20));
        match.host.run(1000);

        ann.assertClosed(Reason.UNREACHABLE, match.code, "the relay does not answer");
        assertThat(match.host.server.inviteProblem().orElseThrow()).contains("the relay does not answer");
        match.relay.restart();
        match.host.await(() -> match.host.server.inviteProblem().isEmpty(), ofSeconds(1));
    }

    @Test
    void aJoinByCodeTakesAtMostTwoRoundTripsMoreThanOneByAddress() {
        Conditions far = Conditions.roundTrip(ofMillis(200));
        ServerFixture direct = new ServerFixture();
        long byAddressMs = direct.await(
                direct.dial(direct.network.newClient(far), ClientOptions.named("Ann"))::isLive, ofSeconds(5));
        InviteFixture match = new InviteFixture(HOME);
        match.relay.node().set(Conditions.roundTrip(ofMillis(0)));
        match.network.server().set(Conditions.roundTrip(ofMillis(0)));
        ClientNode node = match.machine(RANDOM_PORT);
        node.set(far);

        long byCodeMs = match.host.await(match.dial(node, "Ann")::isLive, ofSeconds(5));

        // Joins are sequenced on ticks, which are 17 ms apart.
        assertThat(byCodeMs).isLessThanOrEqualTo(byAddressMs + 2 * 200 + 17);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void relayOnlyAtEitherEndKeepsBothAddressesSecret(boolean atHost) {
        List<InetAddress> seen = new ArrayList<>();
        InviteFixture match = new InviteFixture(
                1,
                HOME,
                64,
                options -> options.withSettings(options.settings().with(Settings.RELAY_ONLY, atHost))
                        .withAdmission(request -> {
                            seen.add(request.address());
                            return CompletableFuture.completedFuture(Admission.Verdict.admit());
                        }));
        Set<InetAddress> sentTo = recordDestinations(match);
        Router home = match.network.newRouter(HOME);
        Settings settings = match.settings.with(Settings.RELAY_ONLY, !atHost);

        ScenarioClient ann = match.host.awaitLive(
                match.host.dial(match.machine(home), ClientOptions.named("Ann").withSettings(settings)));
        match.host.run(20_000);

        assertThat(ann.client.statistics().path()).isEqualTo(Path.RELAYED);
        assertThat(sentTo).containsExactly(match.relay.node().address());
        assertThat(seen)
                .singleElement()
                .isNotIn(home.address(), match.relay.node().address());
    }

    @Test
    void nobodyPunchesUntilTheGuestIsAdmitted() {
        CompletableFuture<Admission.Verdict> verdict = new CompletableFuture<>();
        InviteFixture match = new InviteFixture(1, HOME, 64, options -> options.withAdmission(request -> verdict));
        Set<InetAddress> sentTo = recordDestinations(match);

        ScenarioClient ann = match.dial(match.machine(HOME), "Ann");
        match.host.run(4000);
        assertThat(sentTo).containsExactly(match.relay.node().address());

        verdict.complete(Admission.Verdict.admit());
        match.host.awaitLive(ann);
        match.awaitPath(ann, Path.DIRECT, 1000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theLimitOnGuessesAppliesToEachGuestsOwnAddress(boolean isRelayOnly) {
        InviteFixture match = new InviteFixture(
                1,
                HOME,
                64,
                options -> options.withSettings(options.settings()
                        .with(Settings.PASSWORD, Optional.of("right"))
                        .with(Settings.RELAY_ONLY, isRelayOnly)));
        Router guesser = match.network.newRouter(HOME);
        for (int guess = 0; guess < 5; guess++) {
            match.host.awaitRefusal(dial(match, guesser, "wrong")).assertClosed(Reason.WRONG_PASSWORD);
        }

        match.host.awaitRefusal(dial(match, guesser, "right")).assertClosed(Reason.RATE_LIMITED);
        match.host.awaitLive(dial(match, match.network.newRouter(HOME), "right"));
    }

    @Test
    void anAddressThatNeverAnswersGetsAFewSmallProbesThroughAnyNumberOfReconnections() {
        InviteFixture match = new InviteFixture(RANDOM_PORT);
        ClientNode node = match.machine(RANDOM_PORT);
        List<Integer> toGuest = new ArrayList<>();
        List<Integer> toHost = new ArrayList<>();
        // Each end's private address is unreachable for the other, and may be a stranger's on the other's network.
        match.network.setObserver((source, destination, length) -> {
            if (destination.getAddress().equals(node.address())) {
                toGuest.add(length);
            } else if (destination.getAddress().equals(match.network.server().address())) {
                toHost.add(length);
            }
        });

        match.join(node, "Ann");
        for (int i = 0; i < 10; i++) {
            match.host.run(5000);
            node.breakChannels();
        }

        assertThat(toGuest).hasSize(8).containsOnly(46);
        assertThat(toHost).hasSize(8).containsOnly(46);
    }

    private static Set<InetAddress> recordDestinations(InviteFixture match) {
        Set<InetAddress> sentTo = new HashSet<>();
        match.network.setObserver((source, destination, length) -> {
            if (!source.equals(match.relay.node().socketAddress())) {
                sentTo.add(destination.getAddress());
            }
        });
        return sentTo;
    }

    private static ScenarioClient dial(InviteFixture match, Router router, String password) {
        Settings settings = match.settings.with(Settings.PASSWORD, Optional.of(password));
        return match.host.dial(
                match.machine(router), ClientOptions.named("Guest").withSettings(settings));
    }

    private static ScenarioClient dialPinned(InviteFixture match, String name, Duration timeout) {
        Settings pinned = match.settings
                .with(Settings.SERVER_FINGERPRINT, Optional.of("0".repeat(32)))
                .with(Settings.TIMEOUT_CONNECT, timeout);
        ClientNode node = match.machine(HOME);
        node.set(Conditions.roundTrip(ofMillis(80)));
        return match.host.dial(node, ClientOptions.named(name).withSettings(pinned));
    }
}

package dev.tactus.scenario;

import static dev.tactus.scenario.ServerFixture.CLEAN;
import static dev.tactus.scenario.ServerFixture.DEFAULTS;
import static dev.tactus.scenario.TextWorld.bytes;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import dev.tactus.config.Settings;
import dev.tactus.game.Event.Kind;
import dev.tactus.game.Game;
import dev.tactus.game.Reason;
import dev.tactus.game.Setup;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.match.Admission;
import dev.tactus.match.Admission.Verdict;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status.Phase;
import dev.tactus.scenario.PeerLog.Seen;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.LangUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AdmissionTest {
    private static final Settings LOCKED = DEFAULTS.with(Settings.PASSWORD, Optional.of("open sesame"));

    @Test
    void onlyTheRightPasswordAdmitsAndNoSnapshotIsSpentOnOthers() {
        ServerFixture fixture = new ServerFixture(LOCKED);

        fixture.awaitRefusal(fixture.dial(ClientOptions.named("None"))).assertClosed(Reason.WRONG_PASSWORD);
        fixture.awaitRefusal(fixture.dial(withPassword("open barley"))).assertClosed(Reason.WRONG_PASSWORD);
        assertThat(fixture.server.count(Counter.WRONG_PASSWORDS)).isEqualTo(2);
        assertThat(fixture.server.count(Counter.SNAPSHOTS)).isZero();

        fixture.awaitLive(fixture.dial(withPassword("open sesame")));
    }

    @Test
    void wrongGuessesLockOutTheirAddressForAWhileAndNoOther() {
        ServerFixture fixture = new ServerFixture(LOCKED);
        InetAddress address = fixture.network.newClient(CLEAN).address();

        List<Object> reasons = new ArrayList<>();
        for (String guess : ScenarioClient.numbered("guess ", 12)) {
            reasons.add(String.valueOf(fixture.awaitRefusal(dialFrom(fixture, address, guess))
                    .client
                    .status()
                    .reason()));
        }

        assertThat(reasons).startsWith("WRONG_PASSWORD").endsWith("RATE_LIMITED");
        fixture.awaitRefusal(dialFrom(fixture, address, "open sesame")).assertClosed(Reason.RATE_LIMITED);
        fixture.awaitLive(fixture.dial(withPassword("open sesame")));
        fixture.network.run(ofMinutes(2));
        fixture.awaitLive(dialFrom(fixture, address, "open sesame"));
    }

    @Test
    void guessesFromOneIpv6NetworkCountTogether() throws UnknownHostException {
        ServerFixture fixture = new ServerFixture(LOCKED);
        for (int host = 1; host <= 5; host++) {
            fixture.awaitRefusal(dialFrom(fixture, InetAddress.getByName("2001:db8::" + host), "guess"));
        }

        fixture.awaitRefusal(dialFrom(fixture, InetAddress.getByName("2001:db8::99"), "guess"))
                .assertClosed(Reason.RATE_LIMITED);
        fixture.awaitLive(dialFrom(fixture, InetAddress.getByName("2001:db8:0:1::1"), "open sesame"));
    }

    @Test
    void theHookSeesWhoAsksAndDecidesWhileTicksGoOn() {
        Map<String, CompletableFuture<Verdict>> answers = new HashMap<>();
        List<Admission.Request> requests = new ArrayList<>();
        ServerFixture fixture = new ServerFixture(ServerOptions.of(DEFAULTS).withAdmission(request -> {
            requests.add(request);
            return answers.computeIfAbsent(request.name(), name -> new CompletableFuture<>());
        }));
        ScenarioClient ann = fixture.dial(
                ClientOptions.named(" Ann ").withToken(bytes("ticket")).withJoinData(bytes("red")));
        ScenarioClient bob = fixture.dial(ClientOptions.named("Bob"));

        fixture.run(4000);
        assertThat(fixture.room.tick()).isGreaterThan(235);
        assertThat(ann.phase()).isEqualTo(Phase.CONNECTING);
        assertThat(requests)
                .hasSize(2)
                .extracting("name", "fingerprint", "address", "token", "joinData")
                .contains(tuple("Ann", ann.client.fingerprint(), ann.node.address(), bytes("ticket"), bytes("red")));
        answers.forEach(
                (name, answer) -> answer.complete(name.equals("Ann") ? Verdict.admit() : Verdict.refuse("No ticket")));

        fixture.awaitRefusal(bob).assertClosed(Reason.NOT_ADMITTED, "No ticket");
        fixture.awaitLive(ann).node.breakChannels();
        fixture.assertAgree(ann);
        assertThat(requests).as("a reconnection is not checked again").hasSize(2);
    }

    @Test
    void aHookThatThrowsOrNeverAnswersRefuses() {
        ServerFixture fixture = new ServerFixture(ServerOptions.of(DEFAULTS).withAdmission(request -> {
            if (request.name().equals("Ann")) {
                throw new IllegalStateException("the database password is hunter2");
            }
            return new CompletableFuture<>();
        }));

        ScenarioClient ann = fixture.awaitRefusal(fixture.dial(ClientOptions.named("Ann")));
        ScenarioClient bob = fixture.dial(ClientOptions.named("Bob"));
        fixture.await(bob::isClosed, ofSeconds(6));

        ann.assertClosed(Reason.NOT_ADMITTED);
        assertThat(ann.client.status().message()).doesNotContain("hunter2");
        bob.assertClosed(Reason.NOT_ADMITTED);
    }

    @Test
    void tokensTriedAtOnceGetNoMoreAnswersThanTheLimit() {
        CompletableFuture<Verdict> answer = new CompletableFuture<>();
        ServerFixture fixture = new ServerFixture(ServerOptions.of(DEFAULTS).withAdmission(request -> answer));
        InetAddress address = fixture.network.newClient(CLEAN).address();
        List<ScenarioClient> guessers = new ArrayList<>();
        for (String guess : ScenarioClient.numbered("guess ", 12)) {
            ClientNode node = fixture.network.newClient(CLEAN);
            node.changeAddress(address);
            guessers.add(fixture.dial(node, ClientOptions.named("Ann").withToken(bytes(guess))));
        }
        fixture.run(1000);

        answer.complete(Verdict.refuse("No ticket"));

        assertThat(guessers)
                .map(player -> fixture.awaitRefusal(player).client.status().reason())
                .containsOnly(Reason.NOT_ADMITTED, Reason.RATE_LIMITED)
                .filteredOn(Reason.NOT_ADMITTED::equals)
                .hasSize(5);
    }

    static Stream<Throwable> throwables() {
        return Stream.of(new OutOfMemoryError(), new NoClassDefFoundError(), new IOException());
    }

    @ParameterizedTest
    @MethodSource("throwables")
    void whateverAcceptsJoinThrowsRefusesOnlyThatClient(Throwable thrown) {
        Game<TextWorld> throwing = new Game<>() {
            private final TextWorld.Rules rules = new TextWorld.Rules();

            @Override
            public String id() {
                return rules.id();
            }

            @Override
            public int version() {
                return rules.version();
            }

            @Override
            public long contentHash() {
                return rules.contentHash();
            }

            @Override
            public TextWorld create(Setup setup) {
                return rules.create(setup);
            }

            @Override
            public boolean acceptsJoin(DirectBuffer joinData) {
                if (joinData.capacity() > 0) {
                    LangUtil.rethrowUnchecked(thrown);
                }
                return true;
            }
        };
        ServerFixture fixture = new ServerFixture();
        fixture.network.replaceServer().host(throwing, ServerOptions.of(DEFAULTS));
        ScenarioClient ann = fixture.join("Ann");

        fixture.awaitRefusal(fixture.dial(ClientOptions.named("Bob").withJoinData(bytes("evil"))))
                .assertClosed(Reason.NOT_ADMITTED);

        fixture.join("Cy");
        assertThat(ann.isLive()).isTrue();
    }

    @Test
    void aKickedPlayerReadsWhyAndMayComeBack() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        fixture.room.kick(ann.client.player(), "Mind your language");

        fixture.awaitRefusal(ann).assertClosed(Reason.KICKED, "Mind your language");
        fixture.awaitLive(fixture.dial(ann.node.sameKeyNode(CLEAN), ClientOptions.named("Ann")));
        assertThat(fixture.log.of(Kind.LEFT)).extracting(Seen::reason).containsExactly(Reason.KICKED);
    }

    @Test
    void aKickDuringAnOutageIsNotUndoneByTheReconnection() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");
        ann.node.setCut(true);

        fixture.room.kick(ann.client.player(), "Mind your language");
        fixture.run(5000);
        ann.node.setCut(false);

        fixture.awaitRefusal(ann).assertClosed(Reason.KICKED);
    }

    @Test
    void aBannedKeyIsRemovedAndRefusedUnderAnyName() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        fixture.server.ban(ann.client.fingerprint());

        fixture.awaitRefusal(ann).assertClosed(Reason.BANNED);
        fixture.awaitRefusal(fixture.dial(ann.node.sameKeyNode(CLEAN), ClientOptions.named("Not Ann")))
                .assertClosed(Reason.BANNED);
        assertThatIllegalArgumentException().isThrownBy(() -> fixture.server.ban("Ann"));

        fixture.network.replaceServer();
        Settings banned = DEFAULTS.with(Settings.BANNED, List.of(ann.client.fingerprint()));
        ServerFixture next = new ServerFixture(fixture.network, ServerOptions.of(banned), 64, CounterOrigin.ZERO);
        next.awaitRefusal(next.dial(ann.node.sameKeyNode(CLEAN), ClientOptions.named("Ann")))
                .assertClosed(Reason.BANNED);
    }

    @Test
    void aPinnedKeyThatDiffersEndsTheExchangeBeforeTheClientSaysAnything() {
        ServerFixture fixture = new ServerFixture();
        String other = "0".repeat(32);

        fixture.awaitLive(fixture.dial(pinned(fixture.server.fingerprint())));
        ClientNode node = fixture.network.newClient(CLEAN);
        Set<Integer> sizesSent = new HashSet<>();
        node.setObserver(datagram -> !datagram.isUp() || sizesSent.add(datagram.bytes().length));
        ScenarioClient bob = fixture.awaitRefusal(fixture.dial(node, pinned(other)));

        bob.assertClosed(Reason.WRONG_SERVER_KEY, other, fixture.server.fingerprint());
        assertThat(bob.client.count(Counter.WRONG_SERVER_KEYS)).isOne();
        assertThat(sizesSent).as("only the first step of the exchange").hasSize(1);
    }

    @Test
    void theSameKeyFileTakesTheSeatFromItsEarlierClient(@TempDir Path directory) {
        Settings keyed = DEFAULTS.with(Settings.CLIENT_KEY_FILE, Optional.of(directory.resolve("player.key")));
        ServerFixture fixture = new ServerFixture();
        ScenarioClient stranger = fixture.join("Ann");
        ScenarioClient first =
                fixture.awaitLive(fixture.dial(ClientOptions.named("Ann").withSettings(keyed)));

        ScenarioClient second =
                fixture.awaitLive(fixture.dial(ClientOptions.named("Ann").withSettings(keyed)));

        fixture.awaitRefusal(first).assertClosed(Reason.REPLACED);
        fixture.assertAgree(stranger, second);
        assertThat(List.of(stranger, first, second))
                .extracting(player -> player.client.player())
                .containsExactly(0, 1, 1);
    }

    @Test
    void aReplacedClientThatReturnsFromAnOutageDoesNotTakeTheSeatBack() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient first = fixture.join("Ann");
        first.node.setCut(true);
        ScenarioClient second =
                fixture.awaitLive(fixture.dial(first.node.sameKeyNode(CLEAN), ClientOptions.named("Ann")));
        fixture.run(3000);

        first.node.setCut(false);

        fixture.awaitRefusal(first).assertClosed(Reason.REPLACED);
        fixture.assertAgree(second);
    }

    @Test
    void namesInAnyScriptAreCleanedOnceForEverybody() {
        ServerFixture fixture = new ServerFixture();
        ScenarioClient ann = fixture.join("Ann");

        Stream.of("\u674e\u96f7", "\ud83d\udc0d", "  Zoe\u0308\n\tB\u0007ell\u202e ")
                .forEach(fixture::join);

        fixture.assertAgree(ann);
        assertThat(ann.log.held).containsOnlyKeys("Ann", "\u674e\u96f7", "\ud83d\udc0d", "Zo\u00eb Bell");
    }

    @Test
    void blankAndOverlongNamesAreRefused() {
        ServerFixture fixture = new ServerFixture();

        for (String name : List.of("", " \t", "\u200b\u3164", "\u674e".repeat(33), "x".repeat(100_000))) {
            fixture.awaitRefusal(fixture.dial(ClientOptions.named(name))).assertClosed(Reason.BAD_NAME);
        }
    }

    private static ClientOptions withPassword(String password) {
        return ClientOptions.named("Ann").withSettings(DEFAULTS.with(Settings.PASSWORD, Optional.of(password)));
    }

    private static ClientOptions pinned(String fingerprint) {
        return ClientOptions.named("Ann")
                .withSettings(DEFAULTS.with(Settings.SERVER_FINGERPRINT, Optional.of(fingerprint)));
    }

    private static ScenarioClient dialFrom(ServerFixture fixture, InetAddress address, String password) {
        ClientNode node = fixture.network.newClient(CLEAN);
        node.changeAddress(address);
        return fixture.dial(node, withPassword(password));
    }
}

package dev.tactus.scenario;

import static dev.tactus.scenario.Table.CLEAN;
import static dev.tactus.scenario.Table.DEFAULTS;
import static dev.tactus.scenario.World.bytes;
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
import dev.tactus.internal.wire.Origin;
import dev.tactus.match.Admission;
import dev.tactus.match.Admission.Verdict;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status.Phase;
import dev.tactus.scenario.Log.Seen;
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
        Table table = new Table(LOCKED);

        table.refused(table.dial(ClientOptions.named("None"))).assertClosed(Reason.WRONG_PASSWORD);
        table.refused(table.dial(withPassword("open barley"))).assertClosed(Reason.WRONG_PASSWORD);
        assertThat(table.server.count(Counter.WRONG_PASSWORDS)).isEqualTo(2);
        assertThat(table.server.count(Counter.SNAPSHOTS)).isZero();

        table.live(table.dial(withPassword("open sesame")));
    }

    @Test
    void wrongGuessesLockOutTheirAddressForAWhileAndNoOther() {
        Table table = new Table(LOCKED);
        InetAddress address = table.network.newClient(CLEAN).address();

        List<Object> reasons = new ArrayList<>();
        for (String guess : Player.numbered("guess ", 12)) {
            reasons.add(String.valueOf(table.refused(dialFrom(table, address, guess))
                    .client
                    .status()
                    .reason()));
        }

        assertThat(reasons).startsWith("WRONG_PASSWORD").endsWith("RATE_LIMITED");
        table.refused(dialFrom(table, address, "open sesame")).assertClosed(Reason.RATE_LIMITED);
        table.live(table.dial(withPassword("open sesame")));
        table.network.run(ofMinutes(2));
        table.live(dialFrom(table, address, "open sesame"));
    }

    @Test
    void guessesFromOneIpv6NetworkCountTogether() throws UnknownHostException {
        Table table = new Table(LOCKED);
        for (int host = 1; host <= 5; host++) {
            table.refused(dialFrom(table, InetAddress.getByName("2001:db8::" + host), "guess"));
        }

        table.refused(dialFrom(table, InetAddress.getByName("2001:db8::99"), "guess"))
                .assertClosed(Reason.RATE_LIMITED);
        table.live(dialFrom(table, InetAddress.getByName("2001:db8:0:1::1"), "open sesame"));
    }

    @Test
    void theHookSeesWhoAsksAndDecidesWhileTicksGoOn() {
        Map<String, CompletableFuture<Verdict>> answers = new HashMap<>();
        List<Admission.Request> requests = new ArrayList<>();
        Table table = new Table(ServerOptions.of(DEFAULTS).withAdmission(request -> {
            requests.add(request);
            return answers.computeIfAbsent(request.name(), name -> new CompletableFuture<>());
        }));
        Player ann = table.dial(
                ClientOptions.named(" Ann ").withToken(bytes("ticket")).withJoinData(bytes("red")));
        Player bob = table.dial(ClientOptions.named("Bob"));

        table.run(4000);
        assertThat(table.room.tick()).isGreaterThan(235);
        assertThat(ann.phase()).isEqualTo(Phase.CONNECTING);
        assertThat(requests)
                .hasSize(2)
                .extracting("name", "fingerprint", "address", "token", "joinData")
                .contains(tuple("Ann", ann.client.fingerprint(), ann.node.address(), bytes("ticket"), bytes("red")));
        answers.forEach(
                (name, answer) -> answer.complete(name.equals("Ann") ? Verdict.admit() : Verdict.refuse("No ticket")));

        table.refused(bob).assertClosed(Reason.NOT_ADMITTED, "No ticket");
        table.live(ann).node.changeAddress();
        table.assertAgree(ann);
        assertThat(requests).as("a reconnection is not checked again").hasSize(2);
    }

    @Test
    void aHookThatThrowsOrNeverAnswersRefuses() {
        Table table = new Table(ServerOptions.of(DEFAULTS).withAdmission(request -> {
            if (request.name().equals("Ann")) {
                throw new IllegalStateException("the database password is hunter2");
            }
            return new CompletableFuture<>();
        }));

        Player ann = table.refused(table.dial(ClientOptions.named("Ann")));
        Player bob = table.dial(ClientOptions.named("Bob"));
        table.await(bob::isClosed, ofSeconds(6));

        ann.assertClosed(Reason.NOT_ADMITTED);
        assertThat(ann.client.status().message()).doesNotContain("hunter2");
        bob.assertClosed(Reason.NOT_ADMITTED);
    }

    @Test
    void tokensTriedAtOnceGetNoMoreAnswersThanTheLimit() {
        CompletableFuture<Verdict> answer = new CompletableFuture<>();
        Table table = new Table(ServerOptions.of(DEFAULTS).withAdmission(request -> answer));
        InetAddress address = table.network.newClient(CLEAN).address();
        List<Player> guessers = new ArrayList<>();
        for (String guess : Player.numbered("guess ", 12)) {
            ClientNode node = table.network.newClient(CLEAN);
            node.changeAddress(address);
            guessers.add(table.dial(node, ClientOptions.named("Ann").withToken(bytes(guess))));
        }
        table.run(1000);

        answer.complete(Verdict.refuse("No ticket"));

        assertThat(guessers)
                .map(player -> table.refused(player).client.status().reason())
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
        Game<World> throwing = new Game<>() {
            private final World.Rules rules = new World.Rules();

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
            public World create(Setup setup) {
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
        Table table = new Table();
        table.network.replaceServer().host(throwing, ServerOptions.of(DEFAULTS));
        Player ann = table.seat("Ann");

        table.refused(table.dial(ClientOptions.named("Bob").withJoinData(bytes("evil"))))
                .assertClosed(Reason.NOT_ADMITTED);

        table.seat("Cy");
        assertThat(ann.isLive()).isTrue();
    }

    @Test
    void aKickedPlayerReadsWhyAndMayComeBack() {
        Table table = new Table();
        Player ann = table.seat("Ann");

        table.room.kick(ann.client.player(), "Mind your language");

        table.refused(ann).assertClosed(Reason.KICKED, "Mind your language");
        table.live(table.dial(ann.node.twin(CLEAN), ClientOptions.named("Ann")));
        assertThat(table.log.of(Kind.LEFT)).extracting(Seen::reason).containsExactly(Reason.KICKED);
    }

    @Test
    void aKickDuringAnOutageIsNotUndoneByTheReconnection() {
        Table table = new Table();
        Player ann = table.seat("Ann");
        ann.node.setCut(true);

        table.room.kick(ann.client.player(), "Mind your language");
        table.run(5000);
        ann.node.setCut(false);

        table.refused(ann).assertClosed(Reason.KICKED);
    }

    @Test
    void aBannedKeyIsRemovedAndRefusedUnderAnyName() {
        Table table = new Table();
        Player ann = table.seat("Ann");

        table.server.ban(ann.client.fingerprint());

        table.refused(ann).assertClosed(Reason.BANNED);
        table.refused(table.dial(ann.node.twin(CLEAN), ClientOptions.named("Not Ann")))
                .assertClosed(Reason.BANNED);
        assertThatIllegalArgumentException().isThrownBy(() -> table.server.ban("Ann"));

        table.network.replaceServer();
        Settings banned = DEFAULTS.with(Settings.BANNED, List.of(ann.client.fingerprint()));
        Table next = new Table(table.network, ServerOptions.of(banned), 64, Origin.ZERO);
        next.refused(next.dial(ann.node.twin(CLEAN), ClientOptions.named("Ann")))
                .assertClosed(Reason.BANNED);
    }

    @Test
    void aPinnedKeyThatDiffersEndsTheExchangeBeforeTheClientSaysAnything() {
        Table table = new Table();
        String other = "0".repeat(32);

        table.live(table.dial(pinned(table.server.fingerprint())));
        ClientNode node = table.network.newClient(CLEAN);
        Set<Integer> sizesSent = new HashSet<>();
        node.setTap(datagram -> !datagram.isUp() || sizesSent.add(datagram.bytes().length));
        Player bob = table.refused(table.dial(node, pinned(other)));

        bob.assertClosed(Reason.WRONG_SERVER_KEY, other, table.server.fingerprint());
        assertThat(bob.client.count(Counter.WRONG_SERVER_KEYS)).isOne();
        assertThat(sizesSent).as("only the first step of the exchange").hasSize(1);
    }

    @Test
    void theSameKeyFileTakesTheSeatFromItsEarlierClient(@TempDir Path directory) {
        Settings keyed = DEFAULTS.with(Settings.CLIENT_KEY_FILE, Optional.of(directory.resolve("player.key")));
        Table table = new Table();
        Player stranger = table.seat("Ann");
        Player first = table.live(table.dial(ClientOptions.named("Ann").withSettings(keyed)));

        Player second = table.live(table.dial(ClientOptions.named("Ann").withSettings(keyed)));

        table.refused(first).assertClosed(Reason.REPLACED);
        table.assertAgree(stranger, second);
        assertThat(List.of(stranger, first, second))
                .extracting(player -> player.client.player())
                .containsExactly(0, 1, 1);
    }

    @Test
    void aReplacedClientThatReturnsFromAnOutageDoesNotTakeTheSeatBack() {
        Table table = new Table();
        Player first = table.seat("Ann");
        first.node.setCut(true);
        Player second = table.live(table.dial(first.node.twin(CLEAN), ClientOptions.named("Ann")));
        table.run(3000);

        first.node.setCut(false);

        table.refused(first).assertClosed(Reason.REPLACED);
        table.assertAgree(second);
    }

    @Test
    void namesInAnyScriptAreCleanedOnceForEverybody() {
        Table table = new Table();
        Player ann = table.seat("Ann");

        Stream.of("\u674e\u96f7", "\ud83d\udc0d", "  Zoe\u0308\n\tB\u0007ell\u202e ")
                .forEach(table::seat);

        table.assertAgree(ann);
        assertThat(ann.log.held).containsOnlyKeys("Ann", "\u674e\u96f7", "\ud83d\udc0d", "Zo\u00eb Bell");
    }

    @Test
    void blankAndOverlongNamesAreRefused() {
        Table table = new Table();

        for (String name : List.of("", " \t", "\u200b\u3164", "\u674e".repeat(33), "x".repeat(100_000))) {
            table.refused(table.dial(ClientOptions.named(name))).assertClosed(Reason.BAD_NAME);
        }
    }

    private static ClientOptions withPassword(String password) {
        return ClientOptions.named("Ann").withSettings(DEFAULTS.with(Settings.PASSWORD, Optional.of(password)));
    }

    private static ClientOptions pinned(String fingerprint) {
        return ClientOptions.named("Ann")
                .withSettings(DEFAULTS.with(Settings.SERVER_FINGERPRINT, Optional.of(fingerprint)));
    }

    private static Player dialFrom(Table table, InetAddress address, String password) {
        ClientNode node = table.network.newClient(CLEAN);
        node.changeAddress(address);
        return table.dial(node, withPassword(password));
    }
}

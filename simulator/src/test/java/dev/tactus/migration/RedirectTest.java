package dev.tactus.migration;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Reason;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.HandoverEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.server.HostedServer;
import dev.tactus.internal.server.admission.LoginHooks;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.server.session.Applicant;
import dev.tactus.internal.simnet.ServerNode;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.CounterOrigin;
import dev.tactus.internal.wire.Fallbacks;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.match.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.MutableDirectBuffer;
import org.junit.jupiter.api.Test;

/** How a client moves between servers that share a key, each of which here has a match of its own. */
class RedirectTest {
    private static final Settings DEFAULTS = FriendsMatch.DEFAULTS;

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final Guide first = new Guide(network.server(), DEFAULTS);
    private final Guide second = new Guide(network.newServer(), DEFAULTS);

    @Test
    void aLoginIsSentOnWithItsToken() {
        first.elsewhere = second.node.name();

        Friend ann = run(join(ClientOptions.named("Ann").withToken(new byte[] {7})), 1000);

        assertThat(ann.phase()).isEqualTo(Status.Phase.LIVE);
        assertThat(second.server.room().members()).hasSize(1);
        assertThat(second.tokenBytes).isOne();
        assertThat(ann.hostChanges).isEmpty();
    }

    @Test
    void serversThatSendAClientInCirclesGetFewLoginsAndAreBlamed() {
        first.elsewhere = second.node.name();
        second.elsewhere = first.node.name();

        Friend ann = run(join(), 11_000);

        assertThat(ann.client.status().reason()).isEqualTo(Reason.UNREACHABLE);
        assertThat(ann.client.status().message()).contains("kept sending");
        assertThat(second.logins).isBetween(5, 41);
    }

    @Test
    void aClientThatHasNotOfferedToHostStoresNoHandover() {
        Friend ann = run(join(), 1000);

        first.tell(buffer -> new HandoverEncoder()
                .wrapAndApplyHeader(buffer, 0, new MessageHeaderEncoder())
                .last(Flag.NO)
                .putBytes(new byte[100], 0, 100)
                .limit());

        assertThat(run(ann, 1000).client.status().reason()).isEqualTo(Reason.BAD_DATA);
    }

    @Test
    void aServerWithAnotherKeyGetsNoLogin() {
        Guide stranger = new Guide(network.newServer(), DEFAULTS.with(Settings.SERVER_KEY_FILE, Optional.empty()));
        first.elsewhere = stranger.node.name();

        Friend ann = run(join(), 1000);

        assertThat(ann.client.status().reason()).isEqualTo(Reason.WRONG_SERVER_KEY);
        assertThat(stranger.logins).isZero();
    }

    @Test
    void aClientThatWasSentToADeadServerAsksAgain() {
        second.node.crash();
        first.elsewhere = second.node.name();
        Friend ann = run(join(), 1000);

        first.elsewhere = "";

        assertThat(run(ann, 4000).phase()).isEqualTo(Status.Phase.LIVE);
    }

    @Test
    void playGoesOnWhileTheNextServerHoldsTheLoginAndWhenItRefuses() {
        Friend ann = run(join(), 1000);
        second.holds = true;

        first.tell(new Redirect(second.node.name())::encode);
        run(ann, 2000);
        assertThat(second.logins).isOne();
        second.node.after(Duration.ZERO, second.server::close);
        run(ann, 2000);

        assertThat(ann.phase()).isEqualTo(Status.Phase.LIVE);
        assertThat(ann.longestGapNs).isLessThan(20_000_000);
        assertThat(ann.node.channels()).isOne();
    }

    @Test
    void theStandbyIsLeftAloneUntilTheServerFallsSilentAndThenAskedAtOnce() {
        Friend ann = run(join(), 1000);
        first.tell(new Fallbacks(second.node.name(), List.of())::encode);
        run(ann, 3000);
        assertThat(second.logins).isZero();

        first.node.crash();

        assertThat(network.runUntil(() -> second.logins == 1, ofMillis(400))).isTrue();
    }

    @Test
    void furtherServersAreAskedInTurnWhenTheStandbyIsGoneToo() {
        Guide standby = new Guide(network.newServer(), DEFAULTS);
        Guide dead = new Guide(network.newServer(), DEFAULTS);
        Friend ann = run(join(), 1000);
        first.tell(new Fallbacks(standby.node.name(), List.of(dead.node.name(), second.node.name()))::encode);
        run(ann, 200);

        Stream.of(first, standby, dead).forEach(guide -> guide.node.crash());

        assertThat(run(ann, 3500).phase()).isEqualTo(Status.Phase.LIVE);
        assertThat(second.server.room().members()).hasSize(1);
    }

    @Test
    void aClientWaitsForAServerThatRestarts() {
        Friend ann = run(join(), 1000);

        first.server.closeForRestart();
        assertThat(run(ann, 8000).phase()).isEqualTo(Status.Phase.RECONNECTING);
        new Guide(network.replaceServer(), DEFAULTS);

        assertThat(run(ann, 4000).phase()).isEqualTo(Status.Phase.LIVE);
    }

    @Test
    void aClientSaysSoIfTheServerDoesNotComeBack() {
        Friend ann = run(join(), 1000);

        first.server.closeForRestart();

        assertThat(run(ann, 31_000).client.status().reason()).isEqualTo(Reason.RESTARTING);
    }

    @Test
    void nobodyTakesTheMatchOfAHostThatRestarts() {
        FriendsMatch match = new FriendsMatch(FriendsMatch.Way.LAN);
        Friend ann = match.joinWilling("Ann").get(0);

        match.host.closeForRestart();
        match.network.run(ofSeconds(12));

        assertThat(ann.phase()).isEqualTo(Status.Phase.RECONNECTING);
        assertThat(ann.ownServerTicks).isZero();
    }

    private Friend join() {
        return join(ClientOptions.named("Ann"));
    }

    private Friend join(ClientOptions options) {
        return new Friend(network.newClient(FriendsMatch.LINK), options.withSettings(DEFAULTS), network::elapsedNs);
    }

    private Friend run(Friend friend, long millis) {
        network.run(ofMillis(millis));
        return friend;
    }

    /** A server that sends its logins on, holds them or admits them, as the test says. */
    private static final class Guide implements ServerExtension {
        final ServerNode node;
        final Server<Ledger> server;
        String elsewhere = "";
        boolean holds;
        int logins;
        int tokenBytes;
        private ServerContext context;

        Guide(ServerNode node, Settings settings) {
            this.node = node;
            server = node.drive(new HostedServer<>(
                    node.platform(Threading.BACKGROUND),
                    Ledger.GAME,
                    ServerOptions.of(settings),
                    new ServerListener<>() {},
                    CounterOrigin.ZERO,
                    List.of(this)));
        }

        void tell(ToIntFunction<MutableDirectBuffer> message) {
            MutableDirectBuffer draft = new ExpandableArrayBuffer();
            int length = message.applyAsInt(draft);
            context.mailbox()
                    .post(nowNs -> context.rooms()
                            .find(Room.MAIN)
                            .sessions()
                            .clients()
                            .forEach(client -> client.send(draft, length)));
        }

        @Override
        public void start(ServerContext value) {
            context = value;
        }

        @Override
        public void route(Applicant applicant, LoginHooks.Route route, long nowNs) {
            logins++;
            tokenBytes = applicant.token().length;
            if (!elsewhere.isEmpty()) {
                route.redirect(elsewhere, nowNs);
            } else if (!holds) {
                route.proceed(nowNs);
            }
        }
    }
}

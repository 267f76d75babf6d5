package dev.tactus.fuzz;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.fuzz.PeerScript.Kind;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.GoodbyeEncoder;
import dev.tactus.internal.codec.HandoverEncoder;
import dev.tactus.internal.codec.HostRulesEncoder;
import dev.tactus.internal.codec.InviteGrantEncoder;
import dev.tactus.internal.codec.LoginEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.ReasonCode;
import dev.tactus.internal.codec.SplitEncoder;
import dev.tactus.internal.codec.VolunteerEncoder;
import dev.tactus.internal.invite.InviteKey;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.secure.KeyWrap;
import dev.tactus.internal.server.takeover.Membership;
import dev.tactus.internal.server.takeover.MembershipCodec;
import dev.tactus.internal.server.takeover.SeatImage;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.Rivals;
import dev.tactus.internal.wire.Successors;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** All that a host can hand a willing client, and that a client can tell a host with migration. */
class MigrationFuzzTest {
    private static final Settings SETTINGS = Settings.defaults()
            .with(Settings.REPORT_DIRECTORY, Optional.empty())
            .with(Settings.HISTORY_SIZE, 256 << 10)
            .with(Settings.SNAPSHOT_MAX_SIZE, 1 << 20);

    private static final String KEY = "0f".repeat(16);
    private static final byte[] CLIENT_KEY = "k".repeat(32).getBytes(StandardCharsets.US_ASCII);

    static Stream<Arguments> hostScripts() {
        return FuzzSeeds.around(List.of(handingOver().bytes()), 100);
    }

    /** The client goes on or closes with a reason, and leaves nothing open. */
    @MethodSource("hostScripts")
    @FuzzTest
    void hostMessages(byte[] script) throws GeneralSecurityException {
        follow(script);
    }

    private static Client<SumWorld> follow(byte[] script) throws GeneralSecurityException {
        SimulatedNetwork network = new SimulatedNetwork(1);
        ClientNode node = network.newClient(Conditions.PERFECT);
        Client<SumWorld> client = joinWilling(node);

        ScriptedPeer.server(network).play(script);
        network.run(ofMillis(100));

        assertThat(client.status().message()).matches(Texts::isPrintable).doesNotContain("Exception");
        client.close();
        assertThat(node.channels()).isZero();
        return client;
    }

    @Test
    void theSampleOfAHostsMessagesIsValid() throws GeneralSecurityException {
        assertThat(follow(handingOver().bytes()).count(Counter.MALFORMED)).isZero();
    }

    static Stream<Arguments> handovers() {
        return FuzzSeeds.around(List.of(handover()), 100);
    }

    /** Whatever a successor is handed, it hosts or declines, and its game gets no exception. */
    @MethodSource("handovers")
    @FuzzTest
    void handover(byte[] handover) throws GeneralSecurityException {
        succeed(handover);
    }

    @Test
    void theSampleHandoverIsValid() throws GeneralSecurityException {
        assertThat(succeed(handover())).isTrue();
        assertThat(succeed(Arrays.copyOf(handover(), 40))).isFalse();
    }

    static Stream<Arguments> clientScripts() {
        return FuzzSeeds.around(List.of(claiming().bytes()), 60);
    }

    /** No client takes the match from a host whose other players are there. */
    @MethodSource("clientScripts")
    @FuzzTest
    void clientMessages(byte[] script) throws GeneralSecurityException {
        host(script);
    }

    @Test
    void theSampleClaimIsValid() throws GeneralSecurityException {
        assertThat(host(claiming().bytes()).count(Counter.MALFORMED)).isZero();
    }

    private static Server<SumWorld> host(byte[] script) throws GeneralSecurityException {
        SimulatedNetwork network = new SimulatedNetwork(1);
        Server<SumWorld> server =
                network.server().host(SumWorld.GAME, ServerOptions.of(SETTINGS.with(Settings.MIGRATION_ENABLED, true)));
        Client<SumWorld> honest = joinWilling(network.newClient(Conditions.PERFECT));
        network.run(ofMillis(200));

        ScriptedPeer.client(network).play(script);
        network.run(ofMillis(1300));

        assertThat(honest.status().isLive()).isTrue();
        assertThat(honest.serverFingerprint()).hasValue(server.fingerprint());
        return server;
    }

    /** Returns whether the client came to host. */
    private static boolean succeed(byte[] handover) throws GeneralSecurityException {
        SimulatedNetwork network = new SimulatedNetwork(1);
        ClientNode node = network.newClient(Conditions.PERFECT);
        Client<SumWorld> client = joinWilling(node);
        ScriptedPeer host = ScriptedPeer.server(network);
        host.play(ClientFuzzTest.loaded(0).bytes());
        host.play(Kind.CONTROL, PeerScript.encode((buffer, header) -> Successors.NONE.encode(buffer)));
        Successors named = new Successors(List.of(new Successors.Entry("", offeredKey())), "", false, false);
        host.play(Kind.CONTROL, PeerScript.encode(piece(Arrays.copyOf(handover, Math.min(handover.length, 1000)))));
        host.play(Kind.CONTROL, PeerScript.encode((buffer, header) -> named.encode(buffer)));
        host.play(Kind.CONTROL, PeerScript.encode(MigrationFuzzTest::goodbye));
        network.run(ofSeconds(1));

        boolean hosts = client.server().isPresent();
        assertThat(client.status().message()).matches(Texts::isPrintable).doesNotContain("Exception");
        client.close();
        return hosts;
    }

    /** The script reads nothing, so the client is given random bytes from which the key of its offer is known. */
    private static Client<SumWorld> joinWilling(ClientNode node) {
        ClientPlatform platform = node.platform(Threading.BACKGROUND);
        ClientPlatform predictable = (ClientPlatform) Proxy.newProxyInstance(
                ClientPlatform.class.getClassLoader(),
                new Class<?>[] {ClientPlatform.class},
                (proxy, method, arguments) -> {
                    try {
                        return method.getName().equals("randomBytes") ? null : method.invoke(platform, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
        ClientOptions options = ClientOptions.named("Ann")
                .withKey(CLIENT_KEY)
                .withSettings(SETTINGS)
                .asSuccessor(ServerOptions.of(SETTINGS));
        return node.drive(Peers.join(predictable, SumWorld.GAME, options, new ClientListener<>() {}));
    }

    private static String offeredKey() {
        return new Identity(new byte[32]).fingerprint();
    }

    private static byte[] handover() {
        byte[] rules = PeerScript.encode((buffer, header) -> new HostRulesEncoder()
                .wrapAndApplyHeader(buffer, 0, header)
                .maxPlayers(2)
                .inputsPerTick(16)
                .inputBytesPerTick(1024)
                .signalRate((short) 20)
                .name("A match")
                .limit());
        SeatImage absent = new SeatImage(
                1,
                0,
                KEY,
                "",
                false,
                "Bob",
                new UnsafeBuffer(new byte[2]),
                5,
                1,
                0,
                0,
                false,
                false,
                true,
                0,
                false,
                null);
        byte[] members = MembershipCodec.encode(new Membership(
                new Membership.Terms(false, false, false, 60, false, 0, 1), List.of(absent), List.of(KEY)));
        return ByteBuffer.allocate(rules.length + members.length)
                .put(rules)
                .put(members)
                .array();
    }

    private static PeerScript handingOver() {
        byte[] grant = KeyWrap.wrap(
                new byte[KeyWrap.KEY_BYTES], InviteKey.ofOwner(new byte[32], "").grant(1, Long.MAX_VALUE), nonce -> {});
        Rivals rivals = new Rivals(List.of(
                new Rivals.Entry("10.9.0.3:7777", "1e".repeat(16), ofSeconds(2).toNanos()),
                new Rivals.Entry("127.0.0.1:7778", "2d".repeat(16), 0)));
        return ClientFuzzTest.loaded(0)
                .then(
                        Kind.CONTROL,
                        (buffer, header) -> new Successors(
                                        List.of(new Successors.Entry("10.9.0.1:1", KEY)), "", true, true)
                                .encode(buffer))
                .then(Kind.CONTROL, (buffer, header) -> rivals.encode(buffer, 0))
                .then(Kind.CONTROL, piece(new byte[9]))
                .then(
                        Kind.CONTROL,
                        (buffer, header) -> new InviteGrantEncoder()
                                .wrapAndApplyHeader(buffer, 0, header)
                                .relay("10.9.0.2")
                                .putGrant(grant, 0, grant.length)
                                .limit())
                .then(Kind.CONTROL, MigrationFuzzTest::goodbye);
    }

    private static PeerScript claiming() {
        return new PeerScript()
                .then(
                        Kind.CONTROL,
                        (buffer, header) -> new LoginEncoder()
                                .wrapAndApplyHeader(buffer, 0, header)
                                .gameVersion(SumWorld.GAME.version())
                                .gameId(SumWorld.GAME.id())
                                .room(Room.MAIN)
                                .name("Rogue")
                                .putJoinData(new byte[2], 0, 2)
                                .putToken(new byte[0], 0, 0)
                                .limit())
                .then(
                        Kind.CONTROL,
                        (buffer, header) -> new VolunteerEncoder()
                                .wrapAndApplyHeader(buffer, 0, header)
                                .port(9)
                                .serverKey(KEY)
                                .putGrantKey(new byte[KeyWrap.KEY_BYTES], 0, KeyWrap.KEY_BYTES)
                                .limit())
                .then(
                        Kind.CONTROL,
                        (buffer, header) -> new SplitEncoder()
                                .wrapAndApplyHeader(buffer, 0, header)
                                .port(9)
                                .clients(2)
                                .epoch(1)
                                .serverKey(KEY)
                                .limit());
    }

    private static PeerScript.Message piece(byte[] bytes) {
        return (buffer, header) -> new HandoverEncoder()
                .wrapAndApplyHeader(buffer, 0, header)
                .last(Flag.YES)
                .putBytes(bytes, 0, bytes.length)
                .limit();
    }

    private static int goodbye(UnsafeBuffer buffer, MessageHeaderEncoder header) {
        return new GoodbyeEncoder()
                .wrapAndApplyHeader(buffer, 0, header)
                .reason(ReasonCode.SERVER_CLOSED)
                .message("Bye")
                .limit();
    }
}

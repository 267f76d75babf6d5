package dev.tactus.fuzz;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.tactus.config.Playout;
import dev.tactus.config.Settings;
import dev.tactus.fuzz.PeerScript.Kind;
import dev.tactus.game.Reason;
import dev.tactus.internal.codec.ChatEncoder;
import dev.tactus.internal.codec.ClockEncoder;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.GoodbyeEncoder;
import dev.tactus.internal.codec.LagCode;
import dev.tactus.internal.codec.LaggardsEncoder;
import dev.tactus.internal.codec.LobbyEncoder;
import dev.tactus.internal.codec.ReasonCode;
import dev.tactus.internal.codec.ResumeEncoder;
import dev.tactus.internal.codec.SnapshotEncoder;
import dev.tactus.internal.codec.WelcomeEncoder;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.wire.Fallbacks;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** All that a server can send. A client plays on or closes with a reason: nothing is thrown, and nothing is left open. */
class ClientFuzzTest {
    private static final Settings SETTINGS = Settings.defaults()
            .with(Settings.REPORT_DIRECTORY, Optional.empty())
            .with(Settings.SNAPSHOT_MAX_SIZE, 1 << 20)
            .with(Settings.PLAYOUT, Playout.SMOOTH);

    static Stream<Arguments> scripts() {
        PeerScript resumption = welcome(loaded(0))
                .then(
                        Kind.CONTROL,
                        (buffer, header) -> new ResumeEncoder()
                                .wrapAndApplyHeader(buffer, 0, header)
                                .limit());
        return FuzzSeeds.around(
                List.of(everyMessage().bytes(), resumption.bytes(), loaded(1).bytes(), sentOn().bytes()), 400);
    }

    @MethodSource("scripts")
    @FuzzTest
    void session(byte[] script) throws GeneralSecurityException {
        play(script);
    }

    @Test
    void theSampleIsValid() throws GeneralSecurityException {
        Client<SumWorld> client = play(everyMessage().bytes());

        assertThat(client.status().reason()).isEqualTo(Reason.KICKED);
        assertThat(client.tick()).isEqualTo(2);
        assertThat(client.statistics().laggards()).hasSize(1);
        assertThat(client.count(Counter.MALFORMED)).isZero();
    }

    @Test
    void theSampleThatNamesOtherServersIsValid() throws GeneralSecurityException {
        assertThat(play(sentOn().bytes()).count(Counter.MALFORMED)).isZero();
    }

    @Test
    void aMalformedBundleClosesTheClientWithTheCause() throws GeneralSecurityException {
        Client<SumWorld> client =
                play(loaded(0).then(Kind.RECORD, new byte[] {1, 0}).bytes());

        assertThat(client.status().reason()).isEqualTo(Reason.BAD_DATA);
        assertThat(client.status().message()).contains("a bundle that is cut short");
        assertThat(client.count(Counter.MALFORMED)).isOne();
    }

    private static Client<SumWorld> play(byte[] script) throws GeneralSecurityException {
        SimulatedNetwork network = new SimulatedNetwork(1);
        ClientNode node = network.newClient(Conditions.PERFECT);
        Client<SumWorld> client =
                node.join(SumWorld.GAME, ClientOptions.named("Ann").withSettings(SETTINGS));
        client.send(new byte[1]);
        client.hold(new byte[1]);

        ScriptedPeer.server(network).play(script);
        network.run(ofMillis(100));

        assertThat(client.statistics().progress()).isBetween(0.0, 1.0);
        assertThat(client.tickFraction()).isBetween(0.0, 1.0);
        assertThat(client.status().message()).matches(Texts::isPrintable).doesNotContain("Exception");
        client.close();
        assertThat(node.channels()).isZero();
        return client;
    }

    private static PeerScript sentOn() {
        return loaded(0)
                .then(
                        Kind.CONTROL,
                        (buffer, header) -> new Fallbacks("10.9.0.1:7777", List.of("10.9.0.2")).encode(buffer))
                .then(Kind.CONTROL, (buffer, header) -> new Redirect("10.9.0.3:7777", "0f".repeat(16)).encode(buffer));
    }

    private static PeerScript everyMessage() {
        return loaded(0)
                .then(
                        Kind.FRAMES,
                        (buffer, header) -> new ClockEncoder()
                                .wrapAndApplyHeader(buffer, 0, header)
                                .timeNs(5_000_000)
                                .tick(2)
                                .limit())
                .then(Kind.CONTROL, (buffer, header) -> {
                    LobbyEncoder lobby = new LobbyEncoder()
                            .wrapAndApplyHeader(buffer, 0, header)
                            .open(Flag.YES);
                    lobby.membersCount(1).next().name("Ann").putJoinData(new byte[2], 0, 2);
                    return lobby.limit();
                })
                .then(
                        Kind.CONTROL,
                        (buffer, header) -> new ChatEncoder()
                                .wrapAndApplyHeader(buffer, 0, header)
                                .name("Ann")
                                .text("Hello")
                                .limit())
                .then(Kind.RECORD, SampleMatch.BUNDLES.get(0))
                .then(Kind.PACKET, new byte[] {0, 0, 1, 0, 0, 0, 0, 0})
                .then(Kind.CONTROL, (buffer, header) -> {
                    LaggardsEncoder laggards = new LaggardsEncoder().wrapAndApplyHeader(buffer, 0, header);
                    laggards.playersCount(1)
                            .next()
                            .player((short) 3)
                            .cause(LagCode.CPU)
                            .behindMs(200);
                    return laggards.limit();
                })
                .then(
                        Kind.CONTROL,
                        (buffer, header) -> new GoodbyeEncoder()
                                .wrapAndApplyHeader(buffer, 0, header)
                                .reason(ReasonCode.KICKED)
                                .message("Bye")
                                .limit());
    }

    private static PeerScript welcome(PeerScript before) {
        return before.then(Kind.CONTROL, (buffer, header) -> {
            WelcomeEncoder welcome = new WelcomeEncoder().wrapAndApplyHeader(buffer, 0, header);
            welcome.othersCount(0);
            welcome.forksCount(0);
            SampleMatch.TERMS.encode(welcome);
            return welcome.limit();
        });
    }

    static PeerScript loaded(int bulkLane) {
        byte[] state = SampleMatch.save(SampleMatch.started());
        PackedState packed = PackedState.of(state, state.length);
        return welcome(new PeerScript())
                .then(
                        Kind.CONTROL,
                        (buffer, header) -> new SnapshotEncoder()
                                        .wrapAndApplyHeader(buffer, 0, header)
                                        .bundleStream(ScriptedPeer.DATA_STREAM)
                                        .tick(1)
                                        .stream(ScriptedPeer.SNAPSHOT_STREAM)
                                        .packedBytes(packed.length())
                                        .stateBytes(state.length)
                                        .checksum(packed.checksum())
                                        .bulkLane(bulkLane)
                                        .limit())
                .then(Kind.SNAPSHOT, Arrays.copyOf(packed.array(), packed.length()));
    }
}

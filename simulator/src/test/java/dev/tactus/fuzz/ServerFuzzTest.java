package dev.tactus.fuzz;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.tactus.config.Settings;
import dev.tactus.fuzz.PeerScript.Kind;
import dev.tactus.fuzz.PeerScript.Message;
import dev.tactus.game.Limits;
import dev.tactus.internal.codec.AimEncoder;
import dev.tactus.internal.codec.AttachEncoder;
import dev.tactus.internal.codec.ChoiceEncoder;
import dev.tactus.internal.codec.DesyncEncoder;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.GoodbyeEncoder;
import dev.tactus.internal.codec.InputEncoder;
import dev.tactus.internal.codec.InputOfEncoder;
import dev.tactus.internal.codec.LocalJoinEncoder;
import dev.tactus.internal.codec.LoginEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.ProgressEncoder;
import dev.tactus.internal.codec.ReadyEncoder;
import dev.tactus.internal.codec.ReasonCode;
import dev.tactus.internal.codec.ReleaseEncoder;
import dev.tactus.internal.codec.SayEncoder;
import dev.tactus.internal.codec.SegmentEncoder;
import dev.tactus.internal.secure.HandshakeMessage;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.Room;
import dev.tactus.match.Server;
import dev.tactus.match.ServerOptions;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** All that a client can send. Whatever it is, the server lives, and an honest player plays on in step with it. */
class ServerFuzzTest {
    private static final Settings SETTINGS = Settings.defaults()
            .with(Settings.REPORT_DIRECTORY, Optional.empty())
            .with(Settings.HASH_INTERVAL, 1)
            .with(Settings.HISTORY_SIZE, 256 << 10);

    private static final byte[] COMMAND = PeerScript.encode(input(EventType.COMMAND, 3));

    /** How a match went for the server and the honest player. */
    private record Result(long commands, long malformed, long afterLeave) {}

    static Stream<Arguments> greetings() {
        return FuzzSeeds.around(
                List.of(greeting(1, 32), greeting(2, 96), greeting(3, 64), HandshakeMessage.hello(9)), 300);
    }

    /** A handshake datagram is refused, or holds a message of the right size for its step. */
    @MethodSource("greetings")
    @FuzzTest
    void handshake(byte[] datagram) {
        HandshakeMessage greeting;
        try {
            greeting = HandshakeMessage.decode(new UnsafeBuffer(datagram), 0, datagram.length);
        } catch (MalformedException | IndexOutOfBoundsException countedByBothSides) {
            return;
        }
        assertThat(greeting.noise().length)
                .isEqualTo(
                        greeting.protocol() == Protocol.VERSION
                                ? List.of(32, 96, 64).get(greeting.step() - 1)
                                : 0);
    }

    static Stream<Arguments> scripts() {
        PeerScript strays = login(Flag.YES)
                .then(Kind.DATAGRAM, greeting(1, 32))
                .then(Kind.PACKET, new byte[] {0, 0, 1, 0, 0, 0, 0, 0})
                .then(
                        Kind.SNAPSHOT,
                        (buffer, header) -> new AttachEncoder()
                                .wrapAndApplyHeader(buffer, 0, header)
                                .limit());
        PeerScript couch = login(new PeerScript().then(Kind.CONTROL, ServerFuzzTest::localJoin), Flag.NO)
                .then(Kind.CONTROL, choice(1));
        return FuzzSeeds.around(List.of(everyMessage().bytes(), strays.bytes(), couch.bytes()), 150);
    }

    @MethodSource("scripts")
    @FuzzTest
    void session(byte[] script) throws GeneralSecurityException {
        play(script);
    }

    @Test
    void theSampleIsValid() throws GeneralSecurityException {
        assertThat(play(everyMessage().bytes())).isEqualTo(new Result(1, 0, 0));
    }

    static Stream<Arguments> badSteps() {
        byte[] segment = PeerScript.encode((buffer, header) -> new SegmentEncoder()
                .wrapAndApplyHeader(buffer, 0, header)
                .putBytes(COMMAND, 0, COMMAND.length)
                .limit());
        return Stream.of(
                Arguments.of("a cut-off datagram", Kind.DATAGRAM, new byte[] {2, 3, 0, 0, 0, 0, 0, 0}),
                Arguments.of("a cut-off frame", Kind.FRAMES, Arrays.copyOf(segment, 5)),
                Arguments.of("a frame longer than its packet", Kind.FRAMES, Arrays.copyOf(segment, segment.length - 1)),
                Arguments.of("a frame of an unknown type", Kind.FRAMES, new byte[] {0, 99}),
                Arguments.of("a message of an unknown type", Kind.CONTROL, new byte[] {0, 99}),
                Arguments.of(
                        "an input of a local player who was not admitted", Kind.RECORD, PeerScript.encode(inputOf(1))),
                Arguments.of(
                        "a local player after the login", Kind.CONTROL, PeerScript.encode(ServerFuzzTest::localJoin)),
                Arguments.of(
                        "a choice of a local player who was not admitted", Kind.CONTROL, PeerScript.encode(choice(1))),
                Arguments.of("an empty input", Kind.RECORD, new byte[0]),
                Arguments.of("a cut-off input", Kind.RECORD, Arrays.copyOf(COMMAND, COMMAND.length - 1)),
                Arguments.of(
                        "an event that only the server may send",
                        Kind.RECORD,
                        PeerScript.encode(input(EventType.LEFT, 1))),
                Arguments.of(
                        "an overlong held input",
                        Kind.RECORD,
                        PeerScript.encode(input(EventType.HELD, Limits.HELD_BYTES + 1))),
                Arguments.of("an overlong length", Kind.STREAM, new byte[] {-1, -1}));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("badSteps")
    void aMalformedStepIsCountedAndEntersNoBundle(String what, Kind kind, byte[] bytes)
            throws GeneralSecurityException {
        PeerScript script = seated().then(Kind.RECORD, COMMAND).then(kind, bytes);

        assertThat(play(script.bytes())).as(what).isEqualTo(new Result(1, 1, 0));
    }

    @Test
    void anInputAfterTheSenderHasLeftIsCountedAndDropped() throws GeneralSecurityException {
        PeerScript script = seated().then(Kind.CONTROL, ServerFuzzTest::goodbye).then(Kind.RECORD, COMMAND);

        assertThat(play(script.bytes())).isEqualTo(new Result(0, 0, 1));
    }

    private static Result play(byte[] script) throws GeneralSecurityException {
        SimulatedNetwork network = new SimulatedNetwork(1);
        Server<SumWorld> server = network.server().host(SumWorld.GAME, ServerOptions.of(SETTINGS));
        Client<SumWorld> honest = network.newClient(Conditions.PERFECT)
                .join(SumWorld.GAME, ClientOptions.named("Ann").withSettings(SETTINGS));
        network.runUntil(honest::hasState, ofSeconds(1));

        ScriptedPeer.client(network).play(script);
        long checks = honest.count(Counter.HASH_CHECKS);
        network.run(ofMillis(200));

        assertThat(honest.status().isLive()).as(honest.status().message()).isTrue();
        assertThat(honest.count(Counter.HASH_CHECKS)).isGreaterThan(checks + 8);
        server.close();
        assertThat(network.server().channels()).isZero();
        return new Result(
                honest.state().commands, server.count(Counter.MALFORMED), server.count(Counter.INPUTS_AFTER_LEAVE));
    }

    private static PeerScript everyMessage() {
        return seated().then(Kind.RECORD, input(EventType.HELD, 2))
                .then(
                        Kind.RECORD,
                        (buffer, header) -> new AimEncoder()
                                .wrapAndApplyHeader(buffer, 0, header)
                                .tick(8)
                                .limit())
                .then(Kind.RECORD, inputOf(0))
                .then(Kind.RECORD, COMMAND)
                .then(Kind.CONTROL, choice(0))
                .then(Kind.CONTROL, ServerFuzzTest::say)
                .then(
                        Kind.FRAMES,
                        (buffer, header) -> new ProgressEncoder()
                                .wrapAndApplyHeader(buffer, 0, header).stream(ScriptedPeer.DATA_STREAM)
                                        .position(200)
                                        .limit())
                .then(
                        Kind.CONTROL,
                        (buffer, header) -> new ReleaseEncoder()
                                .wrapAndApplyHeader(buffer, 0, header)
                                .limit())
                .then(
                        Kind.CONTROL,
                        (buffer, header) -> new DesyncEncoder()
                                .wrapAndApplyHeader(buffer, 0, header)
                                .limit())
                .then(Kind.CONTROL, ServerFuzzTest::goodbye);
    }

    private static PeerScript login(Flag spectator) {
        return login(new PeerScript(), spectator);
    }

    private static PeerScript login(PeerScript before, Flag spectator) {
        return before.then(
                Kind.CONTROL,
                (buffer, header) -> new LoginEncoder()
                        .wrapAndApplyHeader(buffer, 0, header)
                        .gameVersion(SumWorld.GAME.version())
                        .spectator(spectator)
                        .gameId(SumWorld.GAME.id())
                        .room(Room.MAIN)
                        .name("Rogue")
                        .putJoinData(new byte[2], 0, 2)
                        .putToken(new byte[1], 0, 1)
                        .limit());
    }

    private static PeerScript seated() {
        return login(Flag.NO).then(Kind.CONTROL, (buffer, header) -> {
            ReadyEncoder ready = new ReadyEncoder().wrapAndApplyHeader(buffer, 0, header);
            ready.stream(ScriptedPeer.DATA_STREAM).firstInput(1).othersCount(0);
            return ready.limit();
        });
    }

    private static int goodbye(UnsafeBuffer buffer, MessageHeaderEncoder header) {
        return new GoodbyeEncoder()
                .wrapAndApplyHeader(buffer, 0, header)
                .reason(ReasonCode.GOODBYE)
                .message("")
                .limit();
    }

    private static int localJoin(UnsafeBuffer buffer, MessageHeaderEncoder header) {
        return new LocalJoinEncoder()
                .wrapAndApplyHeader(buffer, 0, header)
                .name("Friend")
                .putJoinData(new byte[2], 0, 2)
                .limit();
    }

    private static Message inputOf(int local) {
        return (buffer, header) -> new InputOfEncoder()
                .wrapAndApplyHeader(buffer, 0, header)
                .local((short) local)
                .limit();
    }

    private static Message choice(int local) {
        return (buffer, header) -> new ChoiceEncoder()
                .wrapAndApplyHeader(buffer, 0, header)
                .ready(Flag.YES)
                .local((short) local)
                .putJoinData(new byte[2], 0, 2)
                .limit();
    }

    private static int say(UnsafeBuffer buffer, MessageHeaderEncoder header) {
        return new SayEncoder()
                .wrapAndApplyHeader(buffer, 0, header)
                .text("Hello")
                .limit();
    }

    private static Message input(EventType type, int length) {
        return (buffer, header) -> new InputEncoder()
                .wrapAndApplyHeader(buffer, 0, header)
                .type(type)
                .putPayload(new byte[length], 0, length)
                .limit();
    }

    private static byte[] greeting(int step, int noiseBytes) {
        DirectBuffer greeting = HandshakeMessage.encode(step, new byte[noiseBytes]);
        byte[] bytes = new byte[greeting.capacity()];
        greeting.getBytes(0, bytes);
        return bytes;
    }
}

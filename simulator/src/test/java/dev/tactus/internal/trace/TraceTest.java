package dev.tactus.internal.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.internal.codec.AcknowledgementEncoder;
import dev.tactus.internal.codec.LoginEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.SegmentEncoder;
import dev.tactus.internal.codec.SignalsEncoder;
import dev.tactus.internal.file.RecordScanner;
import dev.tactus.internal.file.SerialExecutor;
import dev.tactus.internal.filecodec.GapDecoder;
import dev.tactus.internal.filecodec.MessageHeaderDecoder;
import dev.tactus.internal.filecodec.PacketDecoder;
import dev.tactus.internal.filecodec.Side;
import dev.tactus.internal.filecodec.TraceEndDecoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.LinkObserver;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Server;
import dev.tactus.match.ServerListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.scenario.EmptyWorld;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
    /** The secrets consist of this byte, so that a leak of any length shows. */
    private static final byte SECRET = (byte) 0xF7;

    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final List<UncheckedIOException> errors = new ArrayList<>();

    @TempDir
    private Path directory;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noByteOfTheTokenIsKeptHoweverALoginIsSplitRepeatedOrMangled(boolean client) throws IOException {
        TraceQueue queue = queue(1 << 20, 1 << 20, Runnable::run);
        LinkObserver observer = queue.observer(new Link.Role(Lane.MAIN, client, 0));
        UnsafeBuffer login = new UnsafeBuffer(new byte[256]);
        int length = new LoginEncoder()
                .wrapAndApplyHeader(login, 0, new MessageHeaderEncoder())
                .gameId("game")
                .room("main")
                .name("Ada")
                .putJoinData(new byte[1], 0, 1)
                .putToken(secret(40), 0, 40)
                .limit();

        for (int cut = 0; cut <= length; cut++) {
            UnsafeBuffer packet = new UnsafeBuffer(new byte[512]);
            int end = segment(packet, AcknowledgementEncoder.ENCODED_LENGTH, login, cut, length);
            end = segment(packet, end, login, 0, cut);
            observer.onPacket(client, 1, packet, end);
            observer.onPacket(client, 1, packet, end - 1);
            packet.putByte(AcknowledgementEncoder.ENCODED_LENGTH + cut % 2, (byte) 77);
            observer.onPacket(client, 1, packet, end);
            observer.onMessage(client, login, cut);
        }
        observer.onMessage(client, login, length + 1);
        queue.close();

        List<DirectBuffer> records = records(directory.resolve("trace"));
        assertThat(records).hasSize(4 * (length + 1) + 3);
        assertThat(records).noneMatch(record -> text(record).contains(new String(secret(1), ISO_8859_1)));
        assertThat(records).anyMatch(record -> text(record).contains("Ada"));
    }

    @Test
    void aLoginBehindSignalsIsErasedAndTheSignalsAreKept() throws IOException {
        TraceQueue queue = queue(1 << 20, 1 << 20, Runnable::run);
        LinkObserver observer = queue.observer(new Link.Role(Lane.MAIN, false, 0));
        UnsafeBuffer packet = new UnsafeBuffer(new byte[512]);
        SignalsEncoder signals = new SignalsEncoder()
                .wrapAndApplyHeader(packet, AcknowledgementEncoder.ENCODED_LENGTH, new MessageHeaderEncoder());
        signals.playersCount(1).next().player((short) 0).putValue("cursor".getBytes(ISO_8859_1), 0, 6);
        int end = segment(packet, signals.limit(), new UnsafeBuffer(secret(40)), 0, 40);

        for (int length = AcknowledgementEncoder.ENCODED_LENGTH; length <= end; length++) {
            observer.onPacket(false, 1, packet, length);
        }
        queue.close();

        List<DirectBuffer> records = records(directory.resolve("trace"));
        assertThat(records).noneMatch(record -> text(record).contains(new String(secret(1), ISO_8859_1)));
        assertThat(text(records.get(records.size() - 2))).contains("cursor");
    }

    @Test
    void aMatchSendsTheSamePacketsWhenTracedAndNeitherSideKeepsTheToken() throws IOException {
        Path taken = Files.writeString(directory.resolve("match.trace"), "mine");

        assertThat(datagrams(Optional.of(taken))).hasSizeGreaterThan(100).isEqualTo(datagrams(Optional.empty()));

        assertThat(taken).hasContent("mine");
        for (String name : List.of("match-2.trace", "match-3.trace")) {
            assertThat(Files.readString(directory.resolve(name), ISO_8859_1))
                    .contains("Ada", "a command")
                    .doesNotContain(new String(secret(5), ISO_8859_1));
        }
    }

    @Test
    void whatTheRingCannotHoldIsCountedWhereItWasDropped() throws IOException {
        List<Runnable> waiting = new ArrayList<>();
        TraceQueue queue = queue(16 * 1024, 1 << 20, waiting::add);
        LinkObserver observer = queue.observer(new Link.Role(Lane.MAIN, false, 0));

        for (int number = 0; number < 100; number++) {
            observer.onPacket(true, number, new UnsafeBuffer(new byte[1000]), 1000);
            if (number == 49) {
                waiting.remove(0).run();
            }
        }
        queue.close();

        List<DirectBuffer> records = records(directory.resolve("trace"));
        long next = 0;
        long dropped = 0;
        for (DirectBuffer record : records.subList(1, records.size() - 1)) {
            if (header.wrap(record, 0).templateId() == GapDecoder.TEMPLATE_ID) {
                long count =
                        new GapDecoder().wrapAndApplyHeader(record, 0, header).count();
                next += count;
                dropped += count;
            } else {
                assertThat(new PacketDecoder()
                                .wrapAndApplyHeader(record, 0, header)
                                .number())
                        .isEqualTo(next++);
            }
        }
        assertThat(next).isEqualTo(100);
        assertThat(end(records).dropped()).isEqualTo(dropped).isBetween(60L, 80L);
    }

    @Test
    void theFileStopsAtItsLimitAndSaysHowMuchIsMissing() throws IOException {
        TraceQueue queue = queue(1 << 20, 64 * 1024, Runnable::run);
        LinkObserver observer = queue.observer(new Link.Role(Lane.MAIN, false, 0));

        for (int number = 0; number < 100; number++) {
            observer.onPacket(true, number, new UnsafeBuffer(new byte[1000]), 1000);
        }
        queue.close();

        List<DirectBuffer> records = records(directory.resolve("trace"));
        assertThat(Files.size(directory.resolve("trace"))).isBetween(62 * 1024L, 64 * 1024L);
        assertThat(end(records).beyondLimit()).isEqualTo(100 - (records.size() - 2));
    }

    @Test
    void aFileThatCannotBeMadeIsReportedOnce() throws IOException {
        directory = Files.writeString(directory.resolve("plain"), "");
        TraceQueue queue = queue(1 << 20, 1 << 20, Runnable::run);

        queue.observer(new Link.Role(Lane.MAIN, false, 0)).onPacket(true, 1, new UnsafeBuffer(new byte[8]), 8);
        queue.close();

        assertThat(errors).singleElement().asString().contains("Cannot trace to", "in the way");
    }

    /** The times and sizes of the datagrams of a short match with a login of several packets, on a link that loses a fifth. */
    private static List<String> datagrams(Optional<Path> trace) {
        Settings settings =
                Settings.defaults().with(Settings.TRACE_FILE, trace).with(Settings.PASSWORD, Optional.of("x"));
        Game<EmptyWorld> game = Game.of("still", 1, setup -> new EmptyWorld());
        SimulatedNetwork network = new SimulatedNetwork(3);
        List<String> datagrams = new ArrayList<>();
        ClientNode node =
                network.newClient(Conditions.roundTrip(Duration.ofMillis(30)).withLoss(0.2));
        node.setObserver(
                datagram -> datagrams.add(network.elapsedNs() + " " + datagram.isUp() + " " + datagram.bytes().length));
        ServerPlatform hosting =
                withImmediateSlowWork(ServerPlatform.class, network.server().platform(Threading.BACKGROUND));
        ClientPlatform joining = withImmediateSlowWork(ClientPlatform.class, node.platform(Threading.BACKGROUND));
        ClientOptions ada = ClientOptions.named("Ada").withSettings(settings).withToken(secret(Limits.TOKEN_BYTES));
        try (Server<EmptyWorld> server =
                        Peers.host(hosting, game, ServerOptions.of(settings), new ServerListener<>() {});
                Client<EmptyWorld> client = node.drive(Peers.join(joining, game, ada, new ClientListener<>() {}))) {
            client.send("a command".getBytes(ISO_8859_1));
            network.run(Duration.ofSeconds(5));
            assertThat(server.room().members()).hasSize(1);
            return List.copyOf(datagrams);
        }
    }

    /**
     * Wraps a platform so that its slow work runs at once. Queued tasks that write the trace would otherwise delay the
     * handshake, and so every later timestamp.
     */
    private static <P extends Platform> P withImmediateSlowWork(Class<P> type, P platform) {
        Executor atOnce = Runnable::run;
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, args) -> method.getName().equals("slowWork") ? atOnce : method.invoke(platform, args)));
    }

    private TraceQueue queue(int ringBytes, int fileBytes, Executor slowWork) {
        TraceFile file = new TraceFile(directory.resolve("trace"), fileBytes, errors::add);
        file.begin(Side.SERVER, "game");
        return new TraceQueue(ringBytes, file, new SerialExecutor(slowWork), () -> 0);
    }

    private TraceEndDecoder end(List<DirectBuffer> records) {
        return new TraceEndDecoder().wrapAndApplyHeader(records.get(records.size() - 1), 0, header);
    }

    private static int segment(UnsafeBuffer packet, int offset, DirectBuffer stream, int from, int to) {
        return new SegmentEncoder()
                .wrapAndApplyHeader(packet, offset, new MessageHeaderEncoder()).stream((short) 0)
                        .position(from)
                        .putBytes(stream, from, to - from)
                        .limit();
    }

    private static List<DirectBuffer> records(Path file) throws IOException {
        List<DirectBuffer> records = new ArrayList<>();
        try (RecordScanner scanner = new RecordScanner(file)) {
            while (scanner.hasMore()) {
                records.add(Objects.requireNonNull(scanner.next()));
            }
        }
        return records;
    }

    private static String text(DirectBuffer record) {
        return new String(record.byteArray(), ISO_8859_1);
    }

    private static byte[] secret(int length) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, SECRET);
        return bytes;
    }
}

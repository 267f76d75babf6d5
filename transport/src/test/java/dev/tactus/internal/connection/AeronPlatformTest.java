package dev.tactus.internal.connection;

import static dev.tactus.rig.ScriptedAgent.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.aeron.DriverDirectory;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.rig.Await;
import dev.tactus.rig.ScriptedAgent;
import dev.tactus.rig.TestResources;
import dev.tactus.rig.TextChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.agrona.DirectBuffer;
import org.agrona.collections.MutableInteger;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AeronPlatformTest {
    @RegisterExtension
    final TestResources resources = new TestResources();

    @Test
    void aReceiverThatThrowsEndsItsOwnClientAndNoOtherOnTheThread() {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        ScriptedAgent faulty = resources.own(ScriptedAgent.client(server.address(), LOOPBACK));
        ScriptedAgent sound = resources.own(ScriptedAgent.client(server.address(), LOOPBACK));
        RuntimeException bug = new IllegalStateException("bug");
        faulty.connect(server, Lane.MAIN).divert(receiver((buffer, offset, length) -> {
            throw bug;
        }));
        TextChannel textChannel = sound.connect(server, Lane.MAIN);

        server.accepted.get(0).send("boom");
        Await.until("the agent is told", () -> faulty.failure() != null);
        server.accepted.get(1).send("fine");

        textChannel.awaitText("fine");
        assertThat(faulty.failure()).isSameAs(bug);
        assertThat(sound.failure()).isNull();
    }

    @ParameterizedTest
    @EnumSource(Threading.class)
    void anInterruptedNetworkThreadStillOpensChannels(Threading threading) {
        Settings settings = LOOPBACK.with(Settings.THREADING, threading);
        ScriptedAgent server = resources.own(ScriptedAgent.server(settings, true));
        ScriptedAgent client = resources.own(ScriptedAgent.client(server.address(), settings));
        server.call(Thread::currentThread).interrupt();
        client.call(Thread::currentThread).interrupt();

        client.connect(server, Lane.MAIN).send("hello");

        server.accepted.get(0).awaitText("hello");
    }

    @ParameterizedTest
    @EnumSource(Threading.class)
    void closingFromTheNetworkThreadIsRefusedInsteadOfHanging(Threading threading) {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK.with(Settings.THREADING, threading), true));

        assertThatThrownBy(() -> server.call(() -> {
                    server.platform.close();
                    return true;
                }))
                .hasRootCauseInstanceOf(IllegalStateException.class)
                .hasMessageContaining("network thread");
    }

    @Test
    void aServerThatNeverStartedFreesItsPortAndDirectory() {
        int port;
        try (ScriptedAgent first = ScriptedAgent.server(LOOPBACK, true)) {
            port = first.port();
        }

        AeronServerPlatform.bind(LOOPBACK.with(Settings.PORT, port)).close();

        assertThat(resources.drivers()).isEmpty();
        assertThat(resources
                        .own(ScriptedAgent.server(LOOPBACK.with(Settings.PORT, port), true))
                        .port())
                .isEqualTo(port);
    }

    @Test
    void aNameIsResolvedAwayFromTheNetworkThread() {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        ScriptedAgent client = resources.own(ScriptedAgent.client("localhost:" + server.port(), LOOPBACK));

        client.connect(server, Lane.MAIN).send("hello");

        server.accepted.get(0).awaitText("hello");
    }

    @Test
    void aNameThatCannotResolveIsTheDialsProblem() {
        // An empty label fails before any name server is asked.
        ScriptedAgent client = resources.own(ScriptedAgent.client("no..such", LOOPBACK));
        ClientPlatform platform = (ClientPlatform) client.platform;

        TextChannel textChannel = client.dial(Lane.MAIN);

        Await.until("there is a problem", () -> !platform.server().problem().isEmpty());
        assertThat(platform.server().problem()).isEqualTo("the name no..such does not resolve");
        assertThat(textChannel.isOpen()).isFalse();
    }

    @Test
    void anUnusableDirectoryIsNamedWithItsRemedy() throws IOException {
        String file = Files.createFile(resources.directory().resolve("file")).toString();
        System.setProperty(DriverDirectory.PARENT_PROPERTY, file);

        assertThatThrownBy(() -> AeronServerPlatform.bind(LOOPBACK))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContainingAll(file, "-Dtactus.dir");
        ScriptedAgent client = resources.own(ScriptedAgent.client("127.0.0.1", LOOPBACK));
        Await.until("the client is told", () -> client.failure() != null);
        assertThat(client.failure()).hasMessageContainingAll(file, "-Dtactus.dir");
    }

    /** The large message fills the window again and again, so refused sends and padding are measured too. */
    @ParameterizedTest
    @ValueSource(ints = {8, 1000})
    void aRunningChannelAllocatesNothing(int messageBytes) {
        ScriptedAgent server = resources.own(ScriptedAgent.server(LOOPBACK, true));
        ScriptedAgent client = resources.own(ScriptedAgent.client(server.address(), LOOPBACK));
        TextChannel near = client.connect(server, Lane.MAIN);
        AtomicLong echoes = new AtomicLong();
        echo(client, near, echoes);
        echo(server, server.accepted.get(0), echoes);
        long[] threads = {
            server.call(Thread::currentThread).getId(),
            client.call(Thread::currentThread).getId()
        };
        ThreadMXBean meter = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        assertThat(near.send("o".repeat(messageBytes))).isTrue();

        // Compiling a method allocates on the thread that made it hot, so early stretches do not count.
        long bytes = Long.MAX_VALUE;
        for (int stretch = 0; stretch < 50 && bytes > 0; stretch++) {
            long before = LongStream.of(meter.getThreadAllocatedBytes(threads)).sum();
            long start = echoes.get();
            long startNs = System.nanoTime();
            Await.until(
                    "terms have rotated and timers have run",
                    () -> echoes.get() > start + 10_000 && System.nanoTime() - startNs > 250_000_000);
            bytes = LongStream.of(meter.getThreadAllocatedBytes(threads)).sum() - before;
        }

        assertThat(bytes).isZero();
    }

    /**
     * Answers each message with one of the same size. Echoes can outrun the status that moves the window, so a send
     * that is refused is repeated at the agent's next turn.
     */
    private static void echo(ScriptedAgent agent, TextChannel textChannel, AtomicLong echoes) {
        DirectBuffer message = new UnsafeBuffer(new byte[Channel.MAX_BYTES]);
        MutableInteger heldBytes = new MutableInteger();
        Runnable play = () -> {
            if (heldBytes.value > 0 && textChannel.channel.send(message, 0, heldBytes.value)) {
                heldBytes.value = 0;
            }
        };
        agent.everyTurn(play);
        textChannel.divert(receiver((buffer, offset, length) -> {
            echoes.incrementAndGet();
            heldBytes.value = length;
            play.run();
        }));
    }

    private static Receiver receiver(Handler handler) {
        return new Receiver() {
            @Override
            public void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
                handler.accept(buffer, offset, length);
            }

            @Override
            public void onClosed(long nowNs) {}
        };
    }

    private interface Handler {
        void accept(DirectBuffer buffer, int offset, int length);
    }
}

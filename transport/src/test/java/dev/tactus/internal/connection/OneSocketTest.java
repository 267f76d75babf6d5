package dev.tactus.internal.connection;

import static dev.tactus.rig.ScriptedAgent.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.PlainSocket;
import dev.tactus.internal.platform.ReservedPort;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.match.Counter;
import dev.tactus.rig.Await;
import dev.tactus.rig.ScriptedAgent;
import dev.tactus.rig.TestResources;
import dev.tactus.rig.TextChannel;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a platform's socket carries besides the channels to one server. */
class OneSocketTest {
    @RegisterExtension
    final TestResources resources = new TestResources();

    @Test
    void plainDatagramsReachTheHandlerOfTheirKindAndOthersAreDropped() {
        ScriptedAgent server = server();
        ScriptedAgent client = resources.own(ScriptedAgent.client(server.address(), LOOPBACK));
        PlainSocket serving = server.platform.socket();
        PlainSocket asking = client.platform.socket();
        Queue<Integer> answers = new ConcurrentLinkedQueue<>();
        server.call(() -> serving.listen(
                ExtensionFrame.QUERY,
                (datagram, offset, length, source, nowNs) -> serving.send(datagram, offset, length, source)));
        client.call(() ->
                asking.listen(ExtensionFrame.QUERY, (datagram, offset, length, source, nowNs) -> answers.add(length)));

        UnsafeBuffer datagram = new UnsafeBuffer(new byte[ExtensionFrame.MAX_BYTES]);
        InetSocketAddress to = new InetSocketAddress("127.0.0.1", server.port());
        client.call(() -> asking.send(datagram, 0, ExtensionFrame.PATH.writeHeader(datagram, 0, 50), to)
                && asking.send(datagram, 0, ExtensionFrame.QUERY.writeHeader(datagram, 0, 50) + 1, to)
                && asking.send(datagram, 0, ExtensionFrame.QUERY.writeHeader(datagram, 0, 1200), to));

        Await.until("the answer comes", () -> !answers.isEmpty());
        assertThat(answers).containsExactly(1200);
        assertThat(server.count(Counter.GATE_DROPS)).isEqualTo(2);
    }

    @Test
    void aServerDialsTwoOthers() {
        ScriptedAgent dialler = server();
        for (ScriptedAgent other : new ScriptedAgent[] {server(), server()}) {
            TextChannel channel = dialler.dial(other.address(), Lane.MAIN);
            Await.until("both ends are open", () -> !other.accepted.isEmpty() && channel.isOpen());

            other.accepted.get(0).send(other.address());

            channel.awaitText(other.address());
        }
    }

    @Test
    void aReservedPortStaysTakenUntilItsServerCloses() {
        ClientPlatform client = (ClientPlatform) resources.own(ScriptedAgent.client("127.0.0.1:9", LOOPBACK)).platform;
        ReservedPort reserved = client.reservePort("127.0.0.1", 0);
        ServerPlatform server = reserved.open(LOOPBACK);
        reserved.close();

        assertThat(server.port()).isEqualTo(reserved.port());
        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(() -> client.reservePort("127.0.0.1", reserved.port()))
                .withMessageContaining("already in use");
        server.close();
        client.reservePort("127.0.0.1", reserved.port()).close();
    }

    private ScriptedAgent server() {
        return resources.own(ScriptedAgent.server(LOOPBACK, true));
    }
}

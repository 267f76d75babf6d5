package dev.tactus.internal.connection;

import static dev.tactus.rig.RawFrameClient.STREAM;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.address.SocketPair;
import dev.tactus.internal.aeron.EmbeddedDriver;
import dev.tactus.internal.aeron.ServerStreams;
import dev.tactus.internal.gate.AddressCookies;
import dev.tactus.internal.gate.AeronFrameWriter;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.match.Counter;
import dev.tactus.rig.TestResources;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The gate's timeouts and limits, on virtual time. The test's thread hands it each frame, and the driver is real. */
class ServerGateTimeoutTest implements Receiver {
    @RegisterExtension
    final TestResources resources = new TestResources();

    private final AddressCookies cookies = new AddressCookies(new byte[32]);
    private final AeronFrameWriter writer = new AeronFrameWriter();
    private final Counters counters = new Counters();
    private final List<Channel> accepted = new ArrayList<>();
    private ServerGate gate;
    private InetSocketAddress firstSource;
    private InetSocketAddress secondSource;
    private long nowNs;
    private int closesReported;

    @BeforeEach
    void openGate() throws IOException {
        SocketPair server = resources.own(SocketPair.listen("127.0.0.1", 0));
        SocketPair client = resources.own(SocketPair.dial(new InetSocketAddress("127.0.0.1", server.port())));
        firstSource = (InetSocketAddress) client.control().getLocalAddress();
        secondSource = (InetSocketAddress) client.data().getLocalAddress();
        EmbeddedDriver driver = new EmbeddedDriver(64);
        resources.own(driver::release);
        gate = new ServerGate(
                server,
                new ServerStreams(driver, server),
                cookies,
                counters,
                (channel, lane, atNs) -> {
                    accepted.add(channel);
                    return this;
                },
                () -> nowNs);
        resources.own(gate::release);
    }

    @Test
    void aHalfOpenConnectionExpiresAfterTwoSeconds() {
        int cookie = proveFirstSocket(1);

        advanceMs(1999);
        assertThat(shed()).isZero();
        advanceMs(1);

        assertThat(shed()).isOne();
        assertThat(proveSecondSocket(cookie)).isFalse();
    }

    @Test
    void anUnadmittedChannelExpiresAfterTenSecondsAndAnAdmittedOneNever() {
        Channel admitted = open(1);
        Channel unadmitted = open(2);
        admitted.admit();

        advanceMs(9999);
        assertThat(unadmitted.isOpen()).isTrue();
        advanceMs(1);
        assertThat(unadmitted.isOpen()).isFalse();
        assertThat(closesReported).isOne();

        advanceMs(3_600_000);
        advanceMs(2000);
        assertThat(admitted.isOpen()).isTrue();
    }

    @Test
    void aStallOfTheServerExtendsAHalfOpenConnectionOnce() {
        int cookie = proveFirstSocket(1);
        proveFirstSocket(2);

        advanceMs(2200);
        assertThat(shed()).isZero();
        assertThat(proveSecondSocket(cookie)).isTrue();
        advanceMs(2200);

        assertThat(shed()).isOne();
        assertThat(accepted).singleElement().matches(Channel::isOpen);
    }

    @Test
    void oneAddressHasThirtyTwoPendingConnectionsUntilOneIsAdmitted() {
        for (int session = 1; session <= 32; session++) {
            open(session);
            advanceMs(10);
        }

        assertThat(proveSecondSocket(proveFirstSocket(33))).isFalse();
        assertThat(shed()).isOne();

        accepted.get(0).admit();
        assertThat(open(33).isOpen()).isTrue();
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long atNs) {}

    @Override
    public void onClosed(long atNs) {
        closesReported++;
    }

    private Channel open(int session) {
        assertThat(proveSecondSocket(proveFirstSocket(session))).isTrue();
        return accepted.get(accepted.size() - 1);
    }

    private int proveFirstSocket(int session) {
        int cookie = cookies.issue(firstSource, session, STREAM, nowNs);
        int length = writer.upSetup(session, STREAM, 0, cookie).remaining();
        gate.onData(writer.buffer(), length, firstSource, nowNs);
        gate.workBetweenTicks(Agent.NEVER);
        return cookie;
    }

    private boolean proveSecondSocket(int cookie) {
        int firstTerm = cookies.firstTerm(secondSource, cookie, STREAM);
        int window = StreamLayout.window(StreamLayout.downTermBytes(Lane.MAIN));
        int length = writer.status(cookie, STREAM, firstTerm, window).remaining();
        boolean passed = gate.onControl(writer.buffer(), length, secondSource);
        gate.workBetweenTicks(Agent.NEVER);
        return passed;
    }

    private void advanceMs(long timeMs) {
        nowNs += MILLISECONDS.toNanos(timeMs);
        gate.work(nowNs);
    }

    private long shed() {
        return counters.get(Counter.CONNECTIONS_SHED);
    }
}

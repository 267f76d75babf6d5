package dev.tactus.internal.connection;

import dev.tactus.internal.aeron.StreamPair;
import dev.tactus.internal.gate.AddressCookies;
import dev.tactus.internal.gate.AeronFrameParser;
import dev.tactus.internal.gate.AeronFrameType;
import dev.tactus.internal.gate.SocketRole;
import dev.tactus.internal.gate.StreamLayout;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.thread.OwnedBy;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The client's end of a channel. To open it, the client asks for a cookie and echoes it. It takes the cookie only from
 * an answer of the largest size, which proves that the path carries such datagrams both ways.
 *
 * <p>Each request is two setups: one of 40 bytes, and one padded with zeros. If only the small one is answered, the
 * client closes after {@code timeout.connect} with {@code UNREACHABLE}, and names the size as the cause. A client that
 * is offered a second cookie has changed its address, and starts again with a new id.
 */
@OwnedBy(OwnedBy.Role.NETWORK)
final class ClientChannel extends AeronChannel {
    private static final String BUSY_PROBLEM = "it answers, but takes no new connection now";
    private static final String NARROW_PROBLEM = "the network path carries small datagrams, but drops those of "
            + StreamLayout.MAX_DATAGRAM_BYTES + " bytes. The MTU of a VPN or a tunnel may be too small";

    /** The pause between repeats of the echo. A random extra of up to as much keeps clients out of step. */
    private static final long REPEAT_NS = TimeUnit.MILLISECONDS.toNanos(30);

    /** The same for the request, which is large and would fill a slow line. */
    private static final long REQUEST_REPEAT_NS = 2 * REPEAT_NS;

    private static final long RETRY_NS = TimeUnit.MILLISECONDS.toNanos(250);
    /** How long one of a name's several addresses has to answer. */
    private static final long ADDRESS_NS = TimeUnit.SECONDS.toNanos(1);

    /** After this many small answers without a large one, the path is named as the problem. */
    private static final int NARROW_ANSWERS = 3;

    private final Dialer dialer;
    private final Destination server;

    /** The streams, from the cookie until the server's status opens the channel. */
    private @Nullable StreamPair prepared;

    private boolean isDialled;
    private int cookie;
    private int smallAnswers;
    private long dialledNs;
    private long deadlineNs;

    ClientChannel(Dialer dialer, Destination server, Lane lane, Receiver receiver, long nowNs) {
        super(
                SocketRole.CLIENT,
                lane,
                dialer.random.nextInt(),
                dialer.socket.driver().writer());
        this.dialer = dialer;
        this.server = server;
        this.receiver = receiver;
        deadlineNs = nowNs;
    }

    /** When {@link #work} is next due. This is {@link Agent#NEVER} once the channel is open. */
    long deadlineNs() {
        return deadlineNs;
    }

    /** Whether the channel still waits for an address, or for a place at the relay. */
    boolean isUndialled() {
        return !isDialled && !isClosed();
    }

    void work(long nowNs) {
        if (!isDialled) {
            isDialled = server.isReady();
            dialledNs = nowNs;
        }
        boolean triesNextAddress = cookie == 0 && server.hasAlternative();
        if (!isDialled) {
            deadlineNs = nowNs + RETRY_NS;
        } else if (Deadlines.isDue(dialledNs + (triesNextAddress ? ADDRESS_NS : AddressCookies.PERIOD_NS), nowNs)) {
            closeAndNotify(nowNs);
        } else {
            sendSetup(nowNs);
        }
    }

    /** Takes a checked frame with this channel's id and lane, and returns false if it must count as dropped. */
    boolean onFrame(AeronFrameType frame, UnsafeBuffer datagram, int length, long nowNs) {
        if (isOpen()) {
            // A setup is a late answer to a repeated request.
            return frame == AeronFrameType.SETUP || receive(frame, datagram, length, nowNs);
        }
        if (!isDialled || receiver == null) {
            return false;
        }
        if (frame == AeronFrameType.OTHER_VERSION) {
            receiver.onOtherProtocol(AeronFrameParser.version(datagram));
        } else if (frame == AeronFrameType.SETUP) {
            onCookie(AeronFrameParser.cookie(datagram), length == StreamLayout.MAX_DATAGRAM_BYTES, nowNs);
        } else if (frame == AeronFrameType.STATUS && prepared != null) {
            streams = prepared;
            prepared = null;
            deadlineNs = Agent.NEVER;
            server.onOpen();
            dialer.onProblem("");
        } else {
            return false;
        }
        return true;
    }

    @Override
    public boolean transmit(ByteBuffer frame) {
        return server.send(frame);
    }

    @Override
    public InetAddress address() {
        throw new UnsupportedOperationException("Only the server asks");
    }

    @Override
    public void secure(ChannelKey key) {
        super.secure(key);
        server.onSecured(sessionId, key);
    }

    @Override
    public void admit() {}

    @Override
    void onRoundTrip(long challenge, boolean isLargest) {
        ByteBuffer echo = tagged(AeronFrameType.ECHO, challenge);
        transmit(isLargest ? writer.padded() : echo);
    }

    @Override
    void release() {
        deadlineNs = Agent.NEVER;
        abandonOpening();
        server.onClosed();
    }

    private void sendSetup(long nowNs) {
        long pauseNs = cookie == 0 ? REQUEST_REPEAT_NS : REPEAT_NS;
        deadlineNs = nowNs + pauseNs + dialer.random.nextLong(pauseNs);
        // Only the small one is answered on a narrow path, or by a server of another version.
        server.sendOpening(writer.setup(SocketRole.CLIENT, sessionId, lane, cookie, false));
        if (cookie == 0) {
            transmit(writer.setup(SocketRole.CLIENT, sessionId, lane, 0, true));
        }
    }

    private void onCookie(int offered, boolean isLarge, long nowNs) {
        if (cookie != 0 && offered != cookie) {
            // This client's address has changed, and the server may have given the id to the old one.
            abandonOpening();
            sessionId = dialer.random.nextInt();
            sendSetup(nowNs);
        } else if (cookie == 0 && !isLarge) {
            if (++smallAnswers >= NARROW_ANSWERS) {
                dialer.onProblem(NARROW_PROBLEM);
            }
        } else if (cookie == 0 && offered != 0) {
            try {
                prepared = StreamPair.open(dialer.socket.driver(), SocketRole.CLIENT, sessionId, lane, this);
            } catch (RuntimeException e) {
                dialer.onProblem(Dialer.describe(e));
                closeAndNotify(nowNs);
                return;
            }
            cookie = offered;
            dialer.onProblem(BUSY_PROBLEM);
            sendSetup(nowNs);
        }
    }

    private void abandonOpening() {
        if (prepared != null) {
            sendTagged(AeronFrameType.END, 0);
            prepared.close();
        }
        prepared = null;
        cookie = 0;
    }
}

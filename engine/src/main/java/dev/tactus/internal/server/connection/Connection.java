package dev.tactus.internal.server.connection;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.internal.codec.ClockEncoder;
import dev.tactus.internal.codec.GoodbyeDecoder;
import dev.tactus.internal.codec.LocalJoinDecoder;
import dev.tactus.internal.codec.LoginDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.PasswordDecoder;
import dev.tactus.internal.codec.ProgressDecoder;
import dev.tactus.internal.link.ControlStream;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.Sideband;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.secure.HandshakeMessage;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.secure.PasswordStep;
import dev.tactus.internal.trace.LinkFactory;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Reasons;
import dev.tactus.internal.wire.Redirect;
import dev.tactus.match.Counter;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** The server's end of one encrypted link, from the login to the goodbye. */
public final class Connection implements ChannelTable.Handler, ControlStream.Handler, Sideband {
    /** Decides on a connection's login. */
    public interface LoginHandler {
        /** A step of the password exchange has come, before the login. It throws if the message is malformed. */
        void onPassword(Connection connection, PasswordDecoder message, long nowNs);

        void onLogin(Connection connection, Login login, long nowNs);

        /** The login was not decided in time, and is refused. */
        void onOverdue(Connection connection, long nowNs);
    }

    /** Handles an admitted client's messages, and supplies what is sent to it. */
    public interface ClientHandler {
        /** An authentic packet has been read. It is still called after {@link #onDetached}. */
        void onPacket(long nowNs);

        /** Called before the link sends. */
        void service(long nowNs);

        /** Handles a control message, and throws if it is malformed. */
        void onMessage(DirectBuffer message, MessageHeaderDecoder header, long nowNs);

        void onProgress(ProgressDecoder progress);

        /** The client has broken the protocol. */
        void onViolation(Refusal refusal, long nowNs);

        /** Writes the last tick, the time until the next and the tick rate into a {@code Clock} frame. */
        void describeTicks(ClockEncoder clock, long nowNs);

        /** Whether the client still lacks bundles that it could use. */
        boolean owesBundles();

        /** The connection is saying goodbye, or has closed. */
        void onDetached();
    }

    private enum Phase {
        /** Waits for the login. */
        ANONYMOUS,
        /** Waits for the decision on it. */
        APPLYING,
        ADMITTED,
        /** Stays a little, to repeat its goodbye or to answer the client's. */
        PARTING,
        CLOSED
    }

    /** How long the host's own check may take. */
    public static final long ADMISSION_NS = 5_000_000_000L;

    /** Bundle streams cycle through the ids from 1 to 127, and snapshots through those from 128 to 254. */
    public static final int STREAM_IDS = 127;

    /** This many of a client's first packets carry the server's time. After that, ten a second do. */
    private static final int FIRST_CLOCKS = 16;

    private final MessageHeaderEncoder headerOut = new MessageHeaderEncoder();
    private final MessageHeaderDecoder headerIn = new MessageHeaderDecoder();
    private final ClockEncoder clock = new ClockEncoder();
    private final ProgressDecoder progress = new ProgressDecoder();
    private final List<Login.Player> localJoins = new ArrayList<>();
    private final ChannelTable.Entry entry;
    private final PacketCipher cipher;
    private final LoginHandler loginHandler;
    private final Counters counters;
    private final Link link;
    private final ControlStream control;

    private Phase phase = Phase.ANONYMOUS;
    private long expiryNs;
    private @Nullable Refusal ifExpired = Refusal.UNDECIDED;
    private @Nullable ClientHandler client;
    private @Nullable Refusal unsentGoodbye;
    private int timeBase;
    private int clocksSent;
    private long clockDueNs;
    private int bulkLanes;
    private int snapshots;

    public Connection(
            ChannelTable.Entry entry,
            PacketCipher cipher,
            LoginHandler loginHandler,
            LinkFactory links,
            Counters counters,
            long nowNs) {
        this.entry = entry;
        this.cipher = cipher;
        this.loginHandler = loginHandler;
        this.counters = counters;
        expiryNs = entry.expiryNs();
        timeBase = entry.timeBase();
        link = links.open(entry.channel(), Lane.MAIN, cipher, this, nowNs);
        control = new ControlStream(link, this);
    }

    public Link link() {
        return link;
    }

    public ControlStream control() {
        return control;
    }

    public Channel channel() {
        return entry.channel();
    }

    public boolean isApplying() {
        return phase == Phase.APPLYING;
    }

    @Override
    public boolean isClosed() {
        return phase == Phase.CLOSED;
    }

    /**
     * A stream id above those of bundles, and not that of the last snapshot, whose segments may still be in flight.
     */
    public int nextSnapshotStream() {
        snapshots = snapshots % STREAM_IDS + 1;
        return STREAM_IDS + snapshots;
    }

    /** A lane that this link's keys have not been used on, or 0 if there is none left. */
    int nextBulkLane() {
        return bulkLanes < PacketCipher.MAX_LANE ? ++bulkLanes : 0;
    }

    PacketCipher cipher() {
        return cipher;
    }

    /**
     * Lets a client whose login has passed wait for its room. If that is not open shortly before the channel expires,
     * the client gets the given refusal. Without one the link is dropped, and the client tries again.
     */
    public void awaitRoom(@Nullable Refusal otherwise) {
        expiryNs = entry.expiryNs() - Protocol.GOODBYE_NS;
        ifExpired = otherwise;
    }

    /** Starts the time that the host's own check may take. */
    public void awaitVerdict(long nowNs) {
        expiryNs = Math.min(entry.expiryNs(), nowNs + ADMISSION_NS);
        ifExpired = Refusal.UNDECIDED;
    }

    /** Has the client log in at another server, and closes a little later. */
    public void redirect(Redirect redirect, long nowNs) {
        control.send(redirect.encode(control.draft()));
        part(null, nowNs);
    }

    /** Lets the client in. */
    public void admit(ClientHandler handler) {
        client = handler;
        phase = Phase.ADMITTED;
        expiryNs = Long.MAX_VALUE;
        entry.channel().admit();
    }

    /** Sends what there is to send, now. */
    public void serve(long nowNs) {
        entry.serve(nowNs);
    }

    /**
     * Sends what there is to send before the network thread sleeps. Whoever acts on another's connection calls this.
     */
    public void wake() {
        entry.wake();
    }

    /** Sends a step of the password exchange, unless the client has gone or has not waited for it. */
    public void send(PasswordStep step, byte[] value) {
        if (phase == Phase.ANONYMOUS) {
            control.send(step.encode(control.draft(), value));
            wake();
        }
    }

    /** Turns down a client that has not been admitted. */
    public void refuse(Refusal refusal, long nowNs) {
        counters.increment(Counter.REFUSALS);
        part(refusal, nowNs);
    }

    /** Sends the refusal as a goodbye, unless it is null, and closes a little later. */
    public void part(@Nullable Refusal refusal, long nowNs) {
        if (phase != Phase.PARTING && phase != Phase.CLOSED) {
            expiryNs = nowNs + Protocol.GOODBYE_NS;
            unsentGoodbye = refusal;
            detach(Phase.PARTING);
        }
    }

    /** Drops the link without a goodbye. A client that is still there reconnects. */
    @Override
    public void close() {
        entry.channel().close();
        detach(Phase.CLOSED);
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (!Link.isPacket(headerIn, buffer, offset, length)) {
            ignoreGreeting(buffer, offset, length);
        } else if (phase != Phase.CLOSED && link.onDatagram(buffer, offset, length, nowNs) && client != null) {
            client.onPacket(nowNs);
        }
    }

    @Override
    public long service(long nowNs) {
        if (timeBase != entry.timeBase()) {
            timeBase = entry.timeBase();
            clocksSent = 0;
            link.onClockSkipped();
        }
        if (phase == Phase.APPLYING && entry.isShuttingDown()) {
            refuse(entry.closingRefusal(), nowNs);
        } else if (phase == Phase.APPLYING && nowNs >= expiryNs && ifExpired != null) {
            refuse(ifExpired, nowNs);
            loginHandler.onOverdue(this, nowNs);
        }
        if (nowNs >= expiryNs || (entry.isShuttingDown() && (phase == Phase.ANONYMOUS || hasParted()))) {
            close();
        }
        if (client != null && phase == Phase.ADMITTED) {
            client.service(nowNs);
        }
        if (unsentGoodbye != null) {
            sayGoodbye(unsentGoodbye, nowNs);
        }
        return phase == Phase.CLOSED ? Long.MAX_VALUE : Math.min(expiryNs, link.flush(nowNs));
    }

    @Override
    public void onMessage(DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        if (phase == Phase.PARTING || phase == Phase.CLOSED) {
            return;
        }
        if (client != null) {
            client.onMessage(message, header, nowNs);
            return;
        }
        switch (header.templateId()) {
            case PasswordDecoder.TEMPLATE_ID -> {
                require(phase == Phase.ANONYMOUS, "a password after the login");
                loginHandler.onPassword(this, new PasswordDecoder().wrapAndApplyHeader(message, 0, header), nowNs);
            }
            case LocalJoinDecoder.TEMPLATE_ID -> {
                require(phase == Phase.ANONYMOUS, "a local player after the login");
                require(localJoins.size() + 1 < Limits.LOCAL_PLAYERS, "too many local players");
                localJoins.add(Login.Player.of(new LocalJoinDecoder().wrapAndApplyHeader(message, 0, header)));
            }
            case LoginDecoder.TEMPLATE_ID -> {
                require(phase == Phase.ANONYMOUS, "a second login");
                Login login = new Login(new LoginDecoder().wrapAndApplyHeader(message, 0, header), localJoins);
                phase = Phase.APPLYING;
                awaitVerdict(nowNs);
                loginHandler.onLogin(this, login, nowNs);
            }
            case GoodbyeDecoder.TEMPLATE_ID -> part(null, nowNs);
            default -> throw new MalformedException("a message before admission");
        }
    }

    @Override
    public void onMalformed(String what, long nowNs) {
        counters.increment(Counter.MALFORMED);
        Refusal refusal =
                new Refusal(Reason.BAD_DATA, "The server could not read what this client sent: " + what + ".");
        if (client != null && phase == Phase.ADMITTED) {
            client.onViolation(refusal, nowNs);
        } else {
            part(refusal, nowNs);
        }
    }

    @Override
    public int write(MutableDirectBuffer packet, int offset, long nowNs) {
        if (client == null || (clocksSent >= FIRST_CLOCKS && nowNs < clockDueNs)) {
            return offset;
        }
        clocksSent = Math.min(FIRST_CLOCKS, clocksSent + 1);
        clockDueNs = nowNs + Protocol.REPEAT_NS;
        clock.wrapAndApplyHeader(packet, offset, headerOut).timeNs(nowNs).timeBase((short) (timeBase & 0x7F));
        client.describeTicks(clock, nowNs);
        return clock.limit();
    }

    @Override
    public int read(DirectBuffer packet, int offset, long roundTripNs, long nowNs) {
        require(headerIn.wrap(packet, offset).templateId() == ProgressDecoder.TEMPLATE_ID, "an unknown frame");
        progress.wrapAndApplyHeader(packet, offset, headerIn);
        if (client != null && phase == Phase.ADMITTED) {
            client.onProgress(progress);
        }
        return progress.limit();
    }

    private void detach(Phase next) {
        phase = next;
        wake();
        if (client != null) {
            client.onDetached();
        }
    }

    /** The client repeats its last handshake message until it has a packet. */
    private void ignoreGreeting(DirectBuffer buffer, int offset, int length) {
        try {
            require(HandshakeMessage.decode(buffer, offset, length).step() != 2, "the server's own greeting");
        } catch (MalformedException | IndexOutOfBoundsException e) {
            counters.increment(Counter.MALFORMED);
        }
    }

    private boolean hasParted() {
        return phase == Phase.PARTING && unsentGoodbye == null && control.isDelivered();
    }

    /**
     * A client stops reading at a goodbye. So when a room closes, the goodbye waits a little for the last bundles,
     * which may end the match.
     */
    private void sayGoodbye(Refusal refusal, long nowNs) {
        boolean waits = Reasons.isClosing(refusal.reason()) && client != null && client.owesBundles();
        if (!waits || nowNs >= expiryNs - Protocol.GOODBYE_NS / 2) {
            unsentGoodbye = null;
            control.sendGoodbye(refusal.reason(), -1, refusal.message());
        }
    }
}

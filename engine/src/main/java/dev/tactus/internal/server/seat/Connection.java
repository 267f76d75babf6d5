package dev.tactus.internal.server.seat;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Reason;
import dev.tactus.internal.codec.ClockEncoder;
import dev.tactus.internal.codec.DesyncDecoder;
import dev.tactus.internal.codec.DownloadedDecoder;
import dev.tactus.internal.codec.GoodbyeDecoder;
import dev.tactus.internal.codec.LoginDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.PasswordDecoder;
import dev.tactus.internal.codec.ProgressDecoder;
import dev.tactus.internal.codec.ReadyDecoder;
import dev.tactus.internal.codec.ReleaseDecoder;
import dev.tactus.internal.link.Control;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.Sideband;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.secure.PasswordStep;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Reasons;
import dev.tactus.match.Counter;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** The server's end of one encrypted link, from the login to the goodbye. A seat outlives its connections. */
public final class Connection implements Control.Handler, Sideband {
    /** Whoever decides on this connection's login. */
    public interface Reception {
        /** A step of the password exchange has come, before the login. It throws if the message is malformed. */
        void onPassword(Connection connection, PasswordDecoder message, long nowNs);

        void onLogin(Connection connection, Login login, long nowNs);

        /** The login was not decided in time, and is refused. */
        void onOverdue(Connection connection, long nowNs);
    }

    private enum Phase {
        UNKNOWN,
        APPLYING,
        SEATED,
        PARTING,
        CLOSED
    }

    /** How long the host's own check may take. */
    public static final long ADMISSION_NS = 5_000_000_000L;

    /** A new client gets the time in each of so many packets, and after that ten times a second. */
    private static final int FIRST_CLOCKS = 16;

    private final MessageHeaderEncoder headerOut = new MessageHeaderEncoder();
    private final MessageHeaderDecoder headerIn = new MessageHeaderDecoder();
    private final ClockEncoder clock = new ClockEncoder();
    private final ProgressDecoder progress = new ProgressDecoder();
    private final Context context;
    private final Reception reception;
    private final Switchboard switchboard;
    private final Visitor visitor;
    private final Channel channel;
    private final PacketCipher cipher;
    private final Link link;
    private final Control control;
    private Phase phase = Phase.UNKNOWN;
    private long expiryNs;
    private Refusal ifExpired = Refusal.UNDECIDED;
    private @Nullable Attendance attendance;
    private @Nullable Refusal lastWord;
    private int timeBase;
    private int clocksSent;
    private long clockDueNs;
    private int bulkLanes;
    private int snapshots;

    public Connection(Context context, Reception reception, Visitor visitor, PacketCipher cipher, long nowNs) {
        this.context = context;
        this.reception = reception;
        switchboard = visitor.switchboard;
        this.visitor = visitor;
        channel = visitor.channel;
        this.cipher = cipher;
        expiryNs = visitor.expiryNs;
        timeBase = context.clock().timeBase();
        Link.Role role = new Link.Role(Lane.MAIN, false, context.origin().packet());
        link = new Link(channel, cipher, role, this, context.workbench(), nowNs);
        context.tracer().watch(link, role);
        control = new Control(link, this);
    }

    Link link() {
        return link;
    }

    Switchboard switchboard() {
        return switchboard;
    }

    Control control() {
        return control;
    }

    public boolean isApplying() {
        return phase == Phase.APPLYING;
    }

    public boolean isClosed() {
        return phase == Phase.CLOSED;
    }

    /** A lane that this link's keys have not been used on, or 0 if there is none left. */
    int nextBulkLane() {
        return bulkLanes < PacketCipher.MAX_LANE ? ++bulkLanes : 0;
    }

    /** A stream id above those of bundles, and not that of the last snapshot, whose segments may still be about. */
    int nextSnapshotStream() {
        snapshots = snapshots % Feed.STREAMS + 1;
        return Feed.STREAMS + snapshots;
    }

    PacketCipher cipher() {
        return cipher;
    }

    /** The client has passed the door, and waits for its room for as long as a channel lasts without a seat. */
    public void awaitRoom(Refusal otherwise) {
        expiryNs = visitor.expiryNs - Protocol.GOODBYE_NS;
        ifExpired = otherwise;
    }

    /** Sends what there is to send, now. */
    void serve(long nowNs) {
        visitor.serve(nowNs);
    }

    /** Sends what there is to send before the network thread sleeps. Whoever acts on another's connection calls this. */
    void wake() {
        visitor.wake();
    }

    void seat(Attendance value) {
        attendance = value;
        phase = Phase.SEATED;
        expiryNs = Long.MAX_VALUE;
        channel.admit();
    }

    public void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (phase != Phase.CLOSED && link.onDatagram(buffer, offset, length, nowNs) && attendance != null) {
            attendance.onHeard(nowNs);
        }
    }

    public long service(long nowNs) {
        if (timeBase != context.clock().timeBase()) {
            timeBase = context.clock().timeBase();
            clocksSent = 0;
            link.onClockSkipped();
        }
        if (phase == Phase.APPLYING && switchboard.isShut()) {
            refuse(Refusal.SERVER_CLOSED, nowNs);
        } else if (phase == Phase.APPLYING && nowNs >= expiryNs) {
            refuse(ifExpired, nowNs);
            reception.onOverdue(this, nowNs);
        }
        if (nowNs >= expiryNs
                || (phase == Phase.UNKNOWN && switchboard.isShut())
                || (switchboard.isShut() && hasParted())) {
            close();
        }
        if (attendance != null && phase == Phase.SEATED) {
            attendance.service(nowNs);
        }
        if (lastWord != null) {
            sayGoodbye(lastWord, nowNs);
        }
        return phase == Phase.CLOSED ? Long.MAX_VALUE : Math.min(expiryNs, link.flush(nowNs));
    }

    /** Sends a step of the password exchange, unless the client has gone or has not waited for it. */
    public void send(PasswordStep step, byte[] value) {
        if (phase == Phase.UNKNOWN) {
            control.send(step.encode(control.draft(), value));
            wake();
        }
    }

    public void refuse(Refusal refusal, long nowNs) {
        context.count(Counter.REFUSALS);
        part(refusal, nowNs);
    }

    /** Says goodbye, if there is something to say, and stays a little to repeat that or to answer the client's. */
    void part(@Nullable Refusal refusal, long nowNs) {
        if (phase == Phase.PARTING || phase == Phase.CLOSED) {
            return;
        }
        phase = Phase.PARTING;
        expiryNs = nowNs + Protocol.GOODBYE_NS;
        lastWord = refusal;
        wake();
        if (attendance != null) {
            attendance.stop();
        }
    }

    /** A large snapshot has stood still for too long. */
    void onTransferStalled(long nowNs) {
        if (attendance == null || !attendance.givesUpOnTransfers(nowNs)) {
            close();
        }
    }

    /** Drops the link without a word. A client that is still there reconnects. */
    public void close() {
        phase = Phase.CLOSED;
        wake();
        channel.close();
        if (attendance != null) {
            attendance.stop();
        }
    }

    @Override
    public void onMessage(DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        if (phase == Phase.PARTING || phase == Phase.CLOSED) {
            return;
        }
        switch (header.templateId()) {
            case PasswordDecoder.TEMPLATE_ID -> {
                require(phase == Phase.UNKNOWN, "a password after the login");
                reception.onPassword(this, new PasswordDecoder().wrapAndApplyHeader(message, 0, header), nowNs);
            }
            case LoginDecoder.TEMPLATE_ID -> {
                require(phase == Phase.UNKNOWN, "a second login");
                Login login = new Login(new LoginDecoder().wrapAndApplyHeader(message, 0, header));
                phase = Phase.APPLYING;
                expiryNs = Math.min(expiryNs, nowNs + ADMISSION_NS);
                reception.onLogin(this, login, nowNs);
            }
            case ReadyDecoder.TEMPLATE_ID ->
                seated().onReady(new ReadyDecoder().wrapAndApplyHeader(message, 0, header));
            case ReleaseDecoder.TEMPLATE_ID ->
                seated().onRelease(new ReleaseDecoder()
                        .wrapAndApplyHeader(message, 0, header)
                        .position());
            case DesyncDecoder.TEMPLATE_ID ->
                seated().onDesync(
                                new DesyncDecoder()
                                        .wrapAndApplyHeader(message, 0, header)
                                        .tick(),
                                nowNs);
            case DownloadedDecoder.TEMPLATE_ID ->
                seated().onDownloaded(new DownloadedDecoder().wrapAndApplyHeader(message, 0, header).stream());
            case GoodbyeDecoder.TEMPLATE_ID -> {
                GoodbyeDecoder goodbye = new GoodbyeDecoder().wrapAndApplyHeader(message, 0, header);
                Reason reason = Reasons.decode(goodbye.reason());
                if (attendance == null) {
                    part(null, nowNs);
                } else {
                    attendance.onGoodbye(reason, goodbye.position());
                }
            }
            default -> throw new MalformedException("an unknown message");
        }
    }

    @Override
    public void onMalformed(String what, long nowNs) {
        context.count(Counter.MALFORMED);
        Refusal refusal =
                new Refusal(Reason.BAD_DATA, "The server could not read what this client sent: " + what + ".");
        if (attendance != null && phase == Phase.SEATED) {
            attendance.dismiss(refusal, nowNs);
        } else {
            part(refusal, nowNs);
        }
    }

    @Override
    public int write(MutableDirectBuffer packet, int offset, long nowNs) {
        if (attendance == null || (clocksSent >= FIRST_CLOCKS && nowNs < clockDueNs)) {
            return offset;
        }
        clocksSent = Math.min(FIRST_CLOCKS, clocksSent + 1);
        clockDueNs = nowNs + Protocol.REPEAT_NS;
        clock.wrapAndApplyHeader(packet, offset, headerOut).timeNs(nowNs).timeBase((short) (timeBase & 0x7F));
        attendance.feed().match().putBeat(clock, nowNs);
        return clock.limit();
    }

    @Override
    public int read(DirectBuffer packet, int offset, long roundTripNs, long nowNs) {
        require(headerIn.wrap(packet, offset).templateId() == ProgressDecoder.TEMPLATE_ID, "an unknown frame");
        progress.wrapAndApplyHeader(packet, offset, headerIn);
        if (attendance != null && phase == Phase.SEATED) {
            attendance.onProgress(progress);
        }
        return progress.limit();
    }

    private boolean hasParted() {
        return phase == Phase.PARTING && lastWord == null && control.isDelivered();
    }

    /** A client stops at a goodbye, so at a closing the last bundles, which may end the match, get a head start. */
    private void sayGoodbye(Refusal refusal, long nowNs) {
        boolean owesBundles = Reasons.isClosing(refusal.reason())
                && attendance != null
                && !attendance.feed().isSpent();
        if (!owesBundles || nowNs >= expiryNs - Protocol.GOODBYE_NS / 2) {
            lastWord = null;
            control.sendGoodbye(refusal.reason(), -1, refusal.message());
        }
    }

    private Attendance seated() {
        if (attendance == null) {
            throw new MalformedException("a message before admission");
        }
        return attendance;
    }
}

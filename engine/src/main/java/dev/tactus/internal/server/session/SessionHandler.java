package dev.tactus.internal.server.session;

import dev.tactus.game.Reason;
import dev.tactus.internal.codec.ChoiceDecoder;
import dev.tactus.internal.codec.ClockEncoder;
import dev.tactus.internal.codec.DesyncDecoder;
import dev.tactus.internal.codec.DownloadedDecoder;
import dev.tactus.internal.codec.GoodbyeDecoder;
import dev.tactus.internal.codec.LoginDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.ProgressDecoder;
import dev.tactus.internal.codec.ReadyDecoder;
import dev.tactus.internal.codec.ReleaseDecoder;
import dev.tactus.internal.codec.SayDecoder;
import dev.tactus.internal.link.StreamSlot;
import dev.tactus.internal.server.connection.Connection;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.signal.SignalRouter;
import dev.tactus.internal.wire.DesyncLimit;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Reasons;
import dev.tactus.match.Counter;
import java.util.function.LongConsumer;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Serves a session over one connection: keeps the client on the room's current match, and takes what it says. */
final class SessionHandler implements Connection.ClientHandler {
    /** What a handler needs of its room. */
    interface Owner {
        MatchCore match();

        /** The snapshot service of the current match. */
        SnapshotService snapshots();

        Lobby lobby();

        /** Ends a session. With a refusal the client is told why. */
        void leave(Session session, Reason reason, @Nullable Refusal refusal, long nowNs);

        void onDesync(Session session, long tick);

        void onReadyToStart();

        /** Whether a successor would know of this session and of the current match, so that the client may be told. */
        boolean mayWelcome(Session session);

        /** Whether the session's inputs may be taken from now on, as {@link Session#beginInputs} decides. */
        boolean beginInputs(Session session, boolean isOverdue, long nowNs);

        /** The client has had its first welcome on a connection. */
        void onWelcomed(Session session, Applicant applicant, ChangeCheck check, long nowNs);

        /** Returns whether an extension has taken a message that the engine does not know. */
        boolean onOtherMessage(Session session, DirectBuffer message, MessageHeaderDecoder header, long nowNs);
    }

    private final Owner room;
    private final Session session;
    private final Connection connection;
    private final SessionServices services;
    private final SignalRouter.Peer signals;
    private BundleSender sender;
    private @Nullable InputReceiver inputs;
    private @Nullable Reason goodbye;
    private long goodbyePosition;
    private long readyNs;
    private boolean hasBegunInputs;
    private boolean mayHaveInputs;
    private boolean hasReportedDesync;
    private boolean detached;

    /** Set while the welcome waits for a successor. */
    private @Nullable LongConsumer welcome;

    SessionHandler(Owner room, Session session, Connection connection, SessionServices services, SignalRouter signals) {
        this.room = room;
        this.session = session;
        this.connection = connection;
        this.services = services;
        this.signals = signals.open(session.players());
        sender = newSender(0);
    }

    /** Takes the connection, and welcomes the client as soon as the room may. */
    void start(Applicant applicant, ChangeCheck check, long nowNs) {
        session.attach(connection);
        connection.admit(this);
        welcome = atNs -> welcome(applicant, check, atNs);
        welcomeIfAllowed(nowNs);
    }

    @Override
    public void onPacket(long nowNs) {
        if (!detached) {
            session.onHeard(nowNs);
            mayHaveInputs = true;
        } else if (inputs != null && !session.seat().isOccupied()) {
            inputs.discard(services.counters());
        }
    }

    @Override
    public void service(long nowNs) {
        if (!welcomeIfAllowed(nowNs)) {
            return;
        }
        MatchCore match = room.match();
        if (sender.match() != match) {
            inputs = null;
            // The client gets the end of the last match first.
            if (sender.isSpent() && room.mayWelcome(session)) {
                if (sender.match().isUnplayed()) {
                    sender.reportUnplayed();
                }
                startOver(nowNs);
            }
        } else if (sender.isOverrun()) {
            if (!session.allowsAnotherSnapshot()) {
                dismiss(new Refusal(Reason.TOO_SLOW, "This client cannot keep up with the match."), nowNs);
                return;
            }
            startOver(nowNs);
        }
        try {
            if (inputs != null && mayHaveInputs && (hasBegunInputs || beginInputs(nowNs))) {
                mayHaveInputs = !inputs.pump(nowNs);
            }
        } catch (MalformedException | IndexOutOfBoundsException e) {
            inputs = null;
            connection.onMalformed(MalformedException.describe(e), nowNs);
            return;
        }
        if (match.isReadyToStart()) {
            room.onReadyToStart();
        }
        Refusal refusal = sender.refusal();
        if (refusal != null) {
            dismiss(refusal, nowNs);
        } else if (goodbye != null
                && (inputs == null
                        || inputs.hasTaken(goodbyePosition)
                        || match.players().holdsJoins())) {
            room.leave(session, goodbye, null, nowNs);
        }
    }

    @Override
    public void onMessage(DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        switch (header.templateId()) {
            case ReadyDecoder.TEMPLATE_ID -> onReady(new ReadyDecoder().wrapAndApplyHeader(message, 0, header), nowNs);
            case ReleaseDecoder.TEMPLATE_ID -> onRelease(new ReleaseDecoder().wrapAndApplyHeader(message, 0, header));
            case DesyncDecoder.TEMPLATE_ID ->
                onDesync(new DesyncDecoder().wrapAndApplyHeader(message, 0, header), nowNs);
            case DownloadedDecoder.TEMPLATE_ID ->
                sender.onDownloaded(new DownloadedDecoder().wrapAndApplyHeader(message, 0, header).stream());
            case GoodbyeDecoder.TEMPLATE_ID -> onGoodbye(new GoodbyeDecoder().wrapAndApplyHeader(message, 0, header));
            case ChoiceDecoder.TEMPLATE_ID ->
                room.lobby().onChoice(session, new ChoiceDecoder().wrapAndApplyHeader(message, 0, header), nowNs);
            case SayDecoder.TEMPLATE_ID ->
                room.lobby().onSay(session, new SayDecoder().wrapAndApplyHeader(message, 0, header), nowNs);
            case LoginDecoder.TEMPLATE_ID -> throw new MalformedException("a second login");
            default ->
                MalformedException.require(room.onOtherMessage(session, message, header, nowNs), "an unknown message");
        }
    }

    @Override
    public void onProgress(ProgressDecoder progress) {
        sender.onProgress(progress);
    }

    @Override
    public void onViolation(Refusal refusal, long nowNs) {
        dismiss(refusal, nowNs);
    }

    @Override
    public void describeTicks(ClockEncoder clock, long nowNs) {
        MatchCore match = sender.match();
        boolean ticking = match.isTicking();
        clock.tick(match.tick())
                .untilCloseNs(ticking ? (int) (match.nextCloseNs() - nowNs) : 0)
                .tickRate(ticking ? match.schedule().rate() : 0);
    }

    @Override
    public boolean owesBundles() {
        return !sender.isSpent();
    }

    @Override
    public void onDetached() {
        detached = true;
        signals.close();
        sender.stop();
        if (session.attached() == connection) {
            session.attach(null);
            session.setSender(null);
        }
    }

    /** Returns whether the client has been welcomed. */
    private boolean welcomeIfAllowed(long nowNs) {
        LongConsumer waiting = welcome;
        if (waiting != null && room.mayWelcome(session)) {
            welcome = null;
            waiting.accept(nowNs);
        }
        return welcome == null;
    }

    /** Welcomes the client, and resumes its bundles or asks for a snapshot. */
    private void welcome(Applicant applicant, ChangeCheck check, long nowNs) {
        sender = newSender(0);
        session.setSender(sender);
        connection.link().carry(signals.frames());
        sender.welcome(session.seats());
        if (!sender.resume(applicant.login())) {
            room.snapshots().request(sender, nowNs);
        }
        room.onWelcomed(session, applicant, check, nowNs);
    }

    private void onReady(ReadyDecoder ready, long nowNs) {
        if (ready.stream() != sender.stream() || sender.match() != room.match() || !sender.onReady()) {
            return;
        }
        session.onCaughtUp();
        if (!session.seat().isSpectator()) {
            hasBegunInputs = false;
            readyNs = nowNs;
            inputs = new InputReceiver(services.inputFilter(), room.match().players(), session, ready);
            connection.link().receive(StreamSlot.DATA, inputs.inbound());
        }
    }

    private boolean beginInputs(long nowNs) {
        hasBegunInputs = room.beginInputs(session, nowNs - readyNs >= BundleHold.NEWCOMER_WAIT_NS, nowNs);
        return hasBegunInputs;
    }

    private void onRelease(ReleaseDecoder release) {
        if (inputs != null) {
            inputs.releaseAfter(release.position());
        }
    }

    /** A client that reconnects during a repair asks again for the same tick, which is not another desync. */
    private void onDesync(DesyncDecoder desync, long nowNs) {
        long tick = desync.tick();
        if (tick != session.desyncTick() || hasReportedDesync) {
            services.counters().increment(Counter.DESYNCS);
            room.onDesync(session, tick);
            if (!session.allowsRepair(tick, nowNs)) {
                dismiss(new Refusal(Reason.DESYNC, DesyncLimit.message(tick)), nowNs);
                return;
            }
        }
        hasReportedDesync = true;
        if (sender.match() == room.match() && sender.beginRepair()) {
            room.snapshots().request(sender, nowNs);
        }
    }

    /** The client leaves once the inputs before its goodbye have been taken, or at once from a lobby, which takes none. */
    private void onGoodbye(GoodbyeDecoder message) {
        Reason reason = Reasons.decode(message.reason());
        goodbye = switch (reason) {
            case DESYNC, TOO_SLOW, TOO_LARGE, BAD_DATA, FAILED -> reason;
            default -> Reason.GOODBYE;
        };
        goodbyePosition = message.position();
    }

    /**
     * Closes the connection, so that the client reconnects and downloads again. A client whose downloads keep stalling
     * on a working link is sent away, or it would try for ever.
     */
    private void onTransferStalled(long nowNs) {
        boolean linkWorks = nowNs - session.heardNs() < sender.match().terms().heldTimeoutNs();
        if (linkWorks && !session.allowsAnotherSnapshot()) {
            dismiss(new Refusal(Reason.TOO_SLOW, "The world does not get through to this client."), nowNs);
        } else {
            connection.close();
        }
    }

    /** Sends a new welcome and a snapshot, for a new match or to a client that has fallen behind the log. */
    private void startOver(long nowNs) {
        // The players send no inputs until they have caught up, so what they hold would stay in force.
        session.clearHeld(room.match().players(), nowNs);
        inputs = null;
        sender.stop();
        sender = newSender(sender.stream());
        session.setSender(sender);
        connection.link().send(StreamSlot.DATA, null);
        sender.welcome(session.seats());
        room.snapshots().request(sender, nowNs);
    }

    private BundleSender newSender(int previousStream) {
        return new BundleSender(
                room.match(),
                connection,
                session.hold(),
                services.transfers(),
                this::onTransferStalled,
                previousStream);
    }

    private void dismiss(Refusal refusal, long nowNs) {
        room.leave(session, refusal.reason(), refusal, nowNs);
    }
}

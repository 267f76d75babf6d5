package dev.tactus.internal.client.network;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Reason;
import dev.tactus.internal.client.shared.ClientInbox;
import dev.tactus.internal.client.shared.ConnectionState;
import dev.tactus.internal.client.shared.IncomingSnapshot;
import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.client.shared.Timeline;
import dev.tactus.internal.client.shared.Welcome;
import dev.tactus.internal.codec.ChatDecoder;
import dev.tactus.internal.codec.DesyncEncoder;
import dev.tactus.internal.codec.DownloadedEncoder;
import dev.tactus.internal.codec.GoodbyeDecoder;
import dev.tactus.internal.codec.LaggardsDecoder;
import dev.tactus.internal.codec.LobbyDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.PasswordDecoder;
import dev.tactus.internal.codec.ReadyEncoder;
import dev.tactus.internal.codec.ReleaseEncoder;
import dev.tactus.internal.codec.ResumeDecoder;
import dev.tactus.internal.codec.SnapshotDecoder;
import dev.tactus.internal.codec.SuccessorsDecoder;
import dev.tactus.internal.codec.UnplayedDecoder;
import dev.tactus.internal.codec.WelcomeDecoder;
import dev.tactus.internal.link.ControlStream;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.StreamSlot;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.stream.Inbound;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Reasons;
import dev.tactus.internal.wire.Texts;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The client's end of one encrypted link. It logs in, and turns the server's messages into subscriptions for the game. */
final class ServerConnection implements ControlStream.Handler {
    /** Starts a download for this connection, or returns null if the client has to leave instead. */
    interface Downloads {
        @Nullable
        SnapshotDownload start(IncomingSnapshot snapshot, SnapshotDecoder offer, long nowNs);
    }

    private static final long MAX_POSITION = 1L << 62;
    private static final long FREEZE_NS = 1_000_000_000;

    private final LoginSender login;
    private final ConnectionState state;
    private final ClientInbox inbox;
    private final DialledServer contact;
    private final ClientSignalEndpoint signals;
    private final Downloads downloads;
    private final LinkMonitor monitor;
    private final Link link;
    private final ControlStream control;
    private final SilenceDetector silence;
    private final LobbyReceiver lobby;

    /** Set until the server has proved the password. Until then it gets no login, and may say nothing else but goodbye. */
    private @Nullable PasswordProver prover;

    private @Nullable Timeline resumable;
    private @Nullable Welcome welcome;
    private @Nullable Subscription subscription;
    private @Nullable SnapshotDownload download;
    private @Nullable Outbound inputs;
    private long servedNs;
    private long loginPosition;
    private int lastBulkLane;
    private boolean heldReleased;
    private boolean broken;
    private boolean hostMigrates;

    /** The client has not taken the welcome up, and ignores the match that the server sends. */
    private boolean declined;

    ServerConnection(
            Link link,
            LinkMonitor monitor,
            ClientSignalEndpoint signals,
            SilenceDetector silence,
            Downloads downloads,
            LoginSender login,
            @Nullable PasswordProver prover,
            ConnectionState state,
            ClientInbox inbox,
            DialledServer contact,
            long nowNs) {
        this.link = link;
        this.monitor = monitor;
        this.silence = silence;
        this.downloads = downloads;
        this.login = login;
        this.signals = signals;
        this.state = state;
        this.inbox = inbox;
        this.contact = contact;
        servedNs = nowNs;
        lobby = new LobbyReceiver(state.lobby());
        control = new ControlStream(link, this);
        this.prover = prover;
        if (prover == null) {
            login();
        } else {
            prover.start(control);
        }
    }

    boolean isLost(long nowNs) {
        return broken || silence.isTooLong(nowNs) || (download != null && download.isLost(nowNs));
    }

    /** When the last packet came from the server. */
    long heardNs() {
        return link.heardNs();
    }

    boolean onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (nowNs - servedNs > FREEZE_NS) {
            // This client was frozen. Packets that waited in the socket would be measured as round trips of seconds.
            link.onClockSkipped();
        }
        if (!link.onDatagram(buffer, offset, length, nowNs)) {
            return false;
        }
        try {
            if (subscription != null && subscription.timeline().scan(nowNs)) {
                state.onBundles();
            }
        } catch (MalformedException e) {
            onMalformed(MalformedException.describe(e), nowNs);
        }
        return true;
    }

    long service(long nowNs) {
        servedNs = nowNs;
        long dueNs = download == null ? Long.MAX_VALUE : download.service(nowNs);
        if (download != null && download.isComplete()) {
            send(new DownloadedEncoder()
                    .wrapAndApplyHeader(control.draft(), 0, control.header()).stream((short) download.stream())
                            .limit());
            download = null;
        }
        if (inputs != null && welcome != null) {
            boolean away = nowNs - inbox.polledNs() >= welcome.terms().heldTimeoutNs();
            if (away && !heldReleased) {
                send(new ReleaseEncoder()
                        .wrapAndApplyHeader(control.draft(), 0, control.header())
                        .position(inputs.buffer().end())
                        .limit());
            }
            heldReleased = away;
        }
        dueNs = Math.min(dueNs, link.flush(nowNs));
        monitor.publish(link, nowNs);
        return dueNs;
    }

    /** The game has caught up with a subscription, and sends its inputs from here on. A spectator has none. */
    void ready(Subscription caughtUp, @Nullable Outbound stream, long[] firstInputs) {
        if (!caughtUp.equals(subscription)) {
            return;
        }
        ReadyEncoder ready = new ReadyEncoder().wrapAndApplyHeader(control.draft(), 0, control.header());
        ready.stream((short) caughtUp.stream())
                .position(stream == null ? 0 : stream.delivered())
                .firstInput(firstInputs[0]);
        ReadyEncoder.OthersEncoder others = ready.othersCount(firstInputs.length - 1);
        for (int local = 1; local < firstInputs.length; local++) {
            others.next().firstInput(firstInputs[local]);
        }
        send(ready.limit());
        inputs = stream;
        heldReleased = false;
        link.send(StreamSlot.DATA, stream);
    }

    void reportDesync(Subscription drifted, long tick) {
        if (!drifted.equals(subscription)) {
            return;
        }
        send(new DesyncEncoder()
                .wrapAndApplyHeader(control.draft(), 0, control.header())
                .tick(tick)
                .limit());
    }

    /** Sends a whole control message that was encoded elsewhere. */
    void send(DirectBuffer message) {
        control.draft().putBytes(0, message, 0, message.capacity());
        send(message.capacity());
    }

    void sayGoodbye(Reason reason) {
        control.sendGoodbye(reason, inputs == null ? -1 : inputs.buffer().end(), "");
    }

    /** Whether the server has acknowledged every control message and input. */
    boolean isDelivered() {
        return control.isDelivered() && (inputs == null || inputs.isDelivered());
    }

    /** Acknowledges the server's goodbye. */
    void acknowledge(long nowNs) {
        link.sendNow(nowNs);
    }

    void close() {
        monitor.publishNow(link);
        endDownload();
    }

    @Override
    public void onMessage(DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        if (prover != null && header.templateId() != GoodbyeDecoder.TEMPLATE_ID) {
            if (header.templateId() != PasswordDecoder.TEMPLATE_ID) {
                prover.refuseServer();
            } else if (prover.onMessage(new PasswordDecoder().wrapAndApplyHeader(message, 0, header), control)) {
                prover = null;
                login();
            }
            return;
        }
        if (header.templateId() == GoodbyeDecoder.TEMPLATE_ID) {
            GoodbyeDecoder goodbye = new GoodbyeDecoder().wrapAndApplyHeader(message, 0, header);
            contact.end(Reasons.decode(goodbye.reason()), Texts.message(goodbye.message()));
        } else if (declined || !onMatchMessage(message, header, nowNs)) {
            contact.onMessage(message, header, nowNs);
        }
    }

    @Override
    public void onMalformed(String what, long nowNs) {
        contact.onMalformed(what, nowNs);
    }

    /** Returns whether the message was one about the match or its lobby. */
    private boolean onMatchMessage(DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        switch (header.templateId()) {
            case WelcomeDecoder.TEMPLATE_ID ->
                onWelcome(new WelcomeDecoder().wrapAndApplyHeader(message, 0, header), nowNs);
            case ResumeDecoder.TEMPLATE_ID -> onResume(new ResumeDecoder().wrapAndApplyHeader(message, 0, header));
            case SnapshotDecoder.TEMPLATE_ID ->
                onSnapshot(new SnapshotDecoder().wrapAndApplyHeader(message, 0, header), nowNs);
            case LaggardsDecoder.TEMPLATE_ID ->
                monitor.onLaggards(new LaggardsDecoder().wrapAndApplyHeader(message, 0, header));
            case LobbyDecoder.TEMPLATE_ID -> lobby.onLobby(new LobbyDecoder().wrapAndApplyHeader(message, 0, header));
            case ChatDecoder.TEMPLATE_ID -> lobby.onChat(new ChatDecoder().wrapAndApplyHeader(message, 0, header));
            case UnplayedDecoder.TEMPLATE_ID ->
                state.lobby()
                        .onUnplayed(new UnplayedDecoder()
                                .wrapAndApplyHeader(message, 0, header)
                                .epoch());
            case SuccessorsDecoder.TEMPLATE_ID -> {
                hostMigrates = true;
                if (subscription != null) {
                    subscription.timeline().setMayBeUndone(true);
                }
                return false;
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void login() {
        resumable = contact.resumable();
        loginPosition = resumable == null ? 0 : resumable.bundles().end();
        broken |= !login.send(control, resumable);
    }

    private void onWelcome(WelcomeDecoder in, long nowNs) {
        Welcome offered = Welcome.decode(in, login.players());
        declined = !contact.onWelcome(offered, nowNs);
        if (declined) {
            return;
        }
        welcome = offered;
        state.lobby().onWelcome(offered.terms().epoch());
        signals.onWelcome();
        subscription = null;
        monitor.onWelcome();
        inputs = null;
        link.send(StreamSlot.DATA, null);
        endDownload();
    }

    /** The link before may have brought more since the login. The server repeats that, and the timeline skips it. */
    private void onResume(ResumeDecoder in) {
        Welcome current = awaited();
        Timeline timeline = resumable;
        if (timeline == null || timeline.epoch() != current.terms().epoch() || loginPosition != in.position()) {
            throw new MalformedException("a resumption that was not asked for");
        }
        Subscription last = state.subscription();
        if (last != null && last.timeline() == timeline) {
            subscribe(current, in.stream(), timeline);
        } else {
            // That link has replaced the timeline meanwhile, so the client has to log in afresh.
            declined = true;
            contact.drop();
        }
    }

    private void onSnapshot(SnapshotDecoder in, long nowNs) {
        require(in.position() >= 0 && in.position() < MAX_POSITION, "a position out of range");
        require(in.tick() >= 0 && in.tick() < MAX_POSITION, "a tick out of range");
        require(in.stream() != 0 && in.stream() != in.bundleStream(), "a stream id in use");
        require(
                in.bulkLane() == 0 || (in.bulkLane() > lastBulkLane && in.bulkLane() <= PacketCipher.MAX_LANE),
                "a lane in use");
        lastBulkLane = Math.max(lastBulkLane, in.bulkLane());
        if (subscription != null) {
            require(subscription.timeline().snapshot().isDownloaded(), "a repair before the first snapshot");
            endDownload();
            IncomingSnapshot repair = new IncomingSnapshot(in.tick());
            subscription.timeline().setRepair(repair);
            download = downloads.start(repair, in, nowNs);
            return;
        }
        Welcome current = awaited();
        Timeline timeline = new Timeline(current.terms().epoch(), in.tick(), in.position());
        download = downloads.start(timeline.snapshot(), in, nowNs);
        if (download != null) {
            subscribe(current, in.bundleStream(), timeline);
        }
    }

    private Welcome awaited() {
        if (welcome == null || subscription != null) {
            throw new MalformedException("bundles without a welcome");
        }
        return welcome;
    }

    private void subscribe(Welcome current, int stream, Timeline timeline) {
        require(stream != 0, "a stream id in use");
        resumable = null;
        subscription = new Subscription(current, contact.shownKey(), stream, timeline);
        timeline.onWelcome(current);
        timeline.setMayBeUndone(hostMigrates);
        link.receive(StreamSlot.DATA, new Inbound(stream, timeline.bundles()));
        monitor.follow(subscription);
        state.subscribe(subscription);
    }

    private void endDownload() {
        if (download != null) {
            download.close();
        }
    }

    private void send(int length) {
        broken |= !control.send(length);
    }
}

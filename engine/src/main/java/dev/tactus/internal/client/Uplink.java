package dev.tactus.internal.client;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.config.Settings;
import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.internal.codec.DesyncEncoder;
import dev.tactus.internal.codec.DownloadedEncoder;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.GoodbyeDecoder;
import dev.tactus.internal.codec.LagCode;
import dev.tactus.internal.codec.LaggardsDecoder;
import dev.tactus.internal.codec.LoginEncoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.PasswordDecoder;
import dev.tactus.internal.codec.ReadyEncoder;
import dev.tactus.internal.codec.ReleaseEncoder;
import dev.tactus.internal.codec.ResumeDecoder;
import dev.tactus.internal.codec.SnapshotDecoder;
import dev.tactus.internal.codec.WelcomeDecoder;
import dev.tactus.internal.link.ControlStream;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.StreamSlot;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.stream.Inbound;
import dev.tactus.internal.stream.Outbound;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.PlayerLag;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Reasons;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Laggard;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The client's end of one encrypted link: logs in, and turns what the server says into subscriptions for the game. */
final class Uplink implements ControlStream.Handler {
    private static final long MAX_POSITION = 1L << 62;
    private static final long FREEZE_NS = 1_000_000_000;

    private final Context context;
    private final Bulletin bulletin;
    private final ClientAgent agent;
    private final PacketCipher cipher;
    private final Reports reports;
    private final Link link;
    private final ControlStream control;
    private final Silence silence;

    /** Set until the server has proved the password. Until then it gets no login, and may say nothing else but goodbye. */
    private @Nullable PasswordProver prover;

    private @Nullable Timeline resumable;
    private @Nullable Welcome welcome;
    private @Nullable Subscription subscription;
    private @Nullable Download download;
    private @Nullable Outbound inputs;
    private long servedNs;
    private int lastBulkLane;
    private boolean released;
    private boolean broken;

    Uplink(
            Context context,
            ClientAgent agent,
            Channel channel,
            PacketCipher cipher,
            @Nullable PasswordProver prover,
            long nowNs) {
        this.context = context;
        this.agent = agent;
        this.cipher = cipher;
        servedNs = nowNs;
        bulletin = context.bulletin();
        reports = new Reports(bulletin);
        Link.Role role = new Link.Role(Lane.MAIN, true, context.origin().packet());
        link = new Link(channel, cipher, role, reports, context.workbench(), nowNs);
        silence = new Silence(link, context.get(Settings.TIMEOUT_RECONNECT).toNanos(), nowNs);
        context.tracer().watch(link, role);
        link.carry(bulletin.signals.open(context));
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

    boolean onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (nowNs - servedNs > FREEZE_NS) {
            // What has lain in the socket meanwhile would pass for a round trip of seconds.
            link.onClockSkipped();
        }
        if (!link.onDatagram(buffer, offset, length, nowNs)) {
            return false;
        }
        try {
            if (subscription != null && subscription.timeline().scan(nowNs)) {
                context.platform().wakeCaller();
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
            boolean away = nowNs - bulletin.polledNs >= welcome.terms().heldTimeoutNs();
            if (away && !released) {
                send(new ReleaseEncoder()
                        .wrapAndApplyHeader(control.draft(), 0, control.header())
                        .position(inputs.buffer().end())
                        .limit());
            }
            released = away;
        }
        dueNs = Math.min(dueNs, link.flush(nowNs));
        reports.publish(link, nowNs);
        return dueNs;
    }

    /** The game has caught up with a subscription, and sends its inputs from here on. A spectator has none. */
    void ready(Subscription caughtUp, @Nullable Outbound stream, long firstInput) {
        if (!caughtUp.equals(subscription)) {
            return;
        }
        send(new ReadyEncoder()
                .wrapAndApplyHeader(control.draft(), 0, control.header()).stream((short) caughtUp.stream())
                        .position(stream == null ? 0 : stream.delivered())
                        .firstInput(firstInput)
                        .limit());
        inputs = stream;
        released = false;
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

    void sayGoodbye(Reason reason) {
        control.sendGoodbye(reason, inputs == null ? -1 : inputs.buffer().end(), "");
    }

    /** Whether the server has all that this side had to say. */
    boolean isDelivered() {
        return control.isDelivered() && (inputs == null || inputs.isDelivered());
    }

    /** Acknowledges the server's goodbye. */
    void answer(long nowNs) {
        link.sendNow(nowNs);
    }

    void close() {
        reports.publishNow(link);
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
        switch (header.templateId()) {
            case WelcomeDecoder.TEMPLATE_ID -> onWelcome(new WelcomeDecoder().wrapAndApplyHeader(message, 0, header));
            case ResumeDecoder.TEMPLATE_ID -> onResume(new ResumeDecoder().wrapAndApplyHeader(message, 0, header));
            case SnapshotDecoder.TEMPLATE_ID ->
                onSnapshot(new SnapshotDecoder().wrapAndApplyHeader(message, 0, header), nowNs);
            case LaggardsDecoder.TEMPLATE_ID ->
                onLaggards(new LaggardsDecoder().wrapAndApplyHeader(message, 0, header));
            case GoodbyeDecoder.TEMPLATE_ID -> {
                GoodbyeDecoder goodbye = new GoodbyeDecoder().wrapAndApplyHeader(message, 0, header);
                agent.end(Reasons.decode(goodbye.reason()), Texts.message(goodbye.message()));
            }
            default -> throw new MalformedException("an unknown message");
        }
    }

    @Override
    public void onMalformed(String what, long nowNs) {
        agent.onMalformed(what, nowNs);
    }

    private void login() {
        ClientOptions options = context.options();
        Subscription last = bulletin.subscription;
        resumable = last != null && last.timeline().snapshot.downloaded ? last.timeline() : null;
        byte[] joinData = options.joinData();
        byte[] token = options.token();
        send(new LoginEncoder()
                .wrapAndApplyHeader(control.draft(), 0, control.header())
                .gameVersion(context.game().version())
                .contentHash(context.game().contentHash())
                .instance(context.instance())
                .spectator(options.isSpectator() ? Flag.YES : Flag.NO)
                .returning(bulletin.reconnecting ? Flag.YES : Flag.NO)
                .epoch(resumable == null ? 0 : resumable.epoch)
                .position(resumable == null ? 0 : resumable.bundles.end())
                .guest(context.identity().isThrowaway() ? Flag.YES : Flag.NO)
                .derived(context.identity().isDerived() ? Flag.YES : Flag.NO)
                .gameId(context.game().id())
                .room(options.room())
                // Long enough that the server still finds an overlong name too long.
                .name(Texts.cut(options.name(), 4 * Limits.NAME_BYTES))
                .putJoinData(joinData, 0, joinData.length)
                .putToken(token, 0, token.length)
                .limit());
    }

    private void onWelcome(WelcomeDecoder in) {
        welcome = Welcome.decode(in, context.options().isSpectator());
        subscription = null;
        reports.follow(null);
        inputs = null;
        link.send(StreamSlot.DATA, null);
        endDownload();
        agent.onWelcome(welcome);
    }

    private void onResume(ResumeDecoder in) {
        Welcome current = awaited();
        Timeline timeline = resumable;
        if (timeline == null || timeline.epoch != current.terms().epoch() || timeline.bundles.end() != in.position()) {
            throw new MalformedException("a resumption that was not asked for");
        }
        subscribe(current, in.stream(), timeline);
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
            require(subscription.timeline().snapshot.downloaded, "a repair before the first snapshot");
            endDownload();
            Incoming repair = new Incoming(in.tick());
            subscription.timeline().repair = repair;
            download = Download.start(context, agent, repair, in, link, cipher, nowNs);
            return;
        }
        Welcome current = awaited();
        Timeline timeline = new Timeline(current.terms().epoch(), in.tick(), in.position());
        download = Download.start(context, agent, timeline.snapshot, in, link, cipher, nowNs);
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
        subscription = new Subscription(current, stream, timeline);
        link.receive(StreamSlot.DATA, new Inbound(stream, timeline.bundles));
        reports.follow(subscription);
        bulletin.subscription = subscription;
        context.platform().wakeCaller();
    }

    private void onLaggards(LaggardsDecoder in) {
        LaggardsDecoder.PlayersDecoder players = in.players();
        require(players.count() <= Protocol.MAX_LAGGARDS, "too many laggards");
        List<Laggard> laggards = new ArrayList<>();
        while (players.hasNext()) {
            players.next();
            require(players.player() >= 0 && players.player() < Protocol.MAX_SEATS, "a seat out of range");
            Laggard.Cause cause = players.cause() == LagCode.CPU ? Laggard.Cause.CPU : Laggard.Cause.LINK;
            laggards.add(new PlayerLag(players.player(), cause, players.behindMs()));
        }
        bulletin.laggards = List.copyOf(laggards);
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

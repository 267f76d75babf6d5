package dev.tactus.internal.simulate;

import dev.tactus.config.Playout;
import dev.tactus.config.Settings;
import dev.tactus.game.Event;
import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.game.Tick;
import dev.tactus.internal.peer.Peers;
import dev.tactus.internal.simnet.ClientNode;
import dev.tactus.internal.simnet.Conditions;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.DesyncReport;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.Outcome;
import dev.tactus.match.Status;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** One client of a run. It sends random inputs, and checks everything that its listener is told. */
final class RandomClient implements ClientListener<DigestWorld> {
    /** One channel for the link and one for a snapshot, and a replacement for each while it reconnects. */
    private static final int MAX_CHANNELS = 4;

    final ClientNode node;
    final InputAudit tracker;
    final Client<DigestWorld> client;
    final CorruptionCheck corruptionCheck;
    final boolean spectator;
    final Conditions cleanUpRoute;
    final Conditions cleanDownRoute;

    private final RunFixture fixture;
    private final RunPlan plan;
    private final RunFindings findings;
    private final UnsafeBuffer payload = new UnsafeBuffer(new byte[Limits.COMMAND_BYTES]);
    private final PredictionCheck predictionCheck;
    private final SignalCheck signalCheck;
    private final LobbyCheck lobbyCheck;
    private int signals;
    private boolean crashed;
    private boolean leaving;
    private int held = InputAudit.NONE;
    private long lastEffect = -1;
    private int endedMatch = -1;

    RandomClient(RunFixture fixture, ClientNode node, String name, boolean spectator) {
        this.fixture = fixture;
        this.node = node;
        this.spectator = spectator;
        plan = fixture.plan;
        findings = fixture.findings;
        tracker = fixture.serverCheck.newTracker(name);
        corruptionCheck = new CorruptionCheck(findings, tracker);
        predictionCheck = new PredictionCheck(findings, tracker.name);
        signalCheck = new SignalCheck(findings, tracker.name);
        lobbyCheck = new LobbyCheck(plan, findings, tracker);
        cleanUpRoute = plan.nextCleanRoute();
        cleanDownRoute = plan.nextCleanRoute();
        node.up().set(plan.withFaults(cleanUpRoute));
        node.down().set(plan.withFaults(cleanDownRoute));
        node.setFrameTime(plan.oneIn(4) ? plan.millis(7, 70) : Duration.ZERO);
        node.setSlowWorkDelay(plan.millis(0, 20));
        fixture.setClock(node);
        Settings settings = fixture.nextClient();
        findings.count(Fault.SMOOTH_PLAYOUT, settings.get(Settings.PLAYOUT) == Playout.SMOOTH ? 1 : 0);
        findings.count(Fault.PREDICTION, settings.get(Settings.PREDICTION_ENABLED) && !spectator ? 1 : 0);
        ClientOptions options = ClientOptions.named(name).withSettings(settings);
        client = node.drive(fixture.clientWrapper.apply(Peers.join(
                node.platform(settings.get(Settings.THREADING)),
                DigestWorld.GAME,
                spectator ? options.asSpectator() : options,
                this,
                plan.origin)));
        if (!spectator) {
            node.after(plan.millis(0, 1000), this::play);
        }
    }

    /** Whether it is still meant to be in the match. */
    boolean isActive() {
        return !crashed && !leaving && !client.status().isClosed();
    }

    boolean hasCrashed() {
        return crashed;
    }

    /** The serial number of its held input. */
    int held() {
        return held;
    }

    /** Whether this client has received the other's last signal, or has none to receive. */
    boolean hasSignalOf(RandomClient other) {
        return other.equals(this)
                || other.signals == 0
                || signalCheck.sees(other.client.player(), other.tracker.author, other.signals);
    }

    boolean hasSeenEndOf(int match) {
        return endedMatch == match;
    }

    void crash() {
        crashed = true;
        node.crash();
    }

    void leave(Runnable afterwards) {
        leaving = true;
        node.after(Duration.ZERO, () -> {
            client.close();
            afterwards.run();
        });
    }

    void flood() {
        for (int left = plan.random.nextInt(20, plan.oneIn(10) ? 1200 : 150); left > 0; left--) {
            send(TaggedPayload.MIN_LENGTH + plan.random.nextInt(8));
        }
    }

    /** Checks what must hold at any time. */
    void checkInvariants() {
        predictionCheck.checkInvariants();
        if (node.channels() > MAX_CHANNELS) {
            findings.fail(tracker.name + " holds " + node.channels() + " channels");
        }
        if (client.count(Counter.MALFORMED) + client.count(Counter.FORGED) > 0) {
            findings.fail(tracker.name + " took a packet of the server for malformed or forged");
        }
        if (tracker.unreported() > 2 * Limits.QUEUED_INPUTS) {
            findings.fail(tracker.name + " has " + tracker.unreported() + " inputs queued");
        }
    }

    @Override
    public void onStatus(Status status) {
        boolean expected = status.reason() == Reason.GOODBYE || (plan.shortGrace && status.reason() == Reason.TIMEOUT);
        if (status.isClosed() && !expected) {
            findings.fail(tracker.name + " was closed with " + status.reason() + ": " + status.message());
        }
    }

    @Override
    public void onLobby(List<LobbyMember> members) {
        lobbyCheck.onLobby(members);
    }

    @Override
    public void onChat(int player, String name, String text) {
        lobbyCheck.onChat(name, text);
    }

    @Override
    public void onLoad(DigestWorld state) {
        corruptionCheck.onLoad();
        predictionCheck.onRebuilt(client.tick(), state.digest);
    }

    @Override
    public void onAdvance(DigestWorld state, long tick) {
        predictionCheck.onAdvance(tick, state.digest);
    }

    @Override
    public void onCorrection(DigestWorld state, long tick) {
        findings.count(Fault.ROLLBACK, 1);
        predictionCheck.onRebuilt(tick, state.digest);
    }

    @Override
    public void onEnterView(int player) {
        signalCheck.onEnterView(player);
    }

    @Override
    public void onSignal(int player, DirectBuffer value) {
        signalCheck.onSignal(player, value);
    }

    @Override
    public void onLeaveView(int player) {
        signalCheck.onLeaveView(player);
    }

    @Override
    public void onTick(DigestWorld state, Tick tick) {
        predictionCheck.onConfirmed(tick, state.digest, corruptionCheck.isCorrupt());
        if (!corruptionCheck.isCorrupt()) {
            findings.sawState(tracker.name, state, tick.number());
        }
        for (Event event : tick.events()) {
            if (event.payload().capacity() >= TaggedPayload.MIN_LENGTH
                    && TaggedPayload.author(event.payload()) == tracker.author) {
                tracker.shown(TaggedPayload.serial(event.payload()), state.generation);
            }
        }
    }

    @Override
    public void onEffect(Object effect, long tick) {
        if (effect instanceof DigestWorld.CommandEffect commandEffect) {
            predictionCheck.onEffect(commandEffect);
            return;
        }
        long tickKey = (Long) effect;
        if (tickKey <= lastEffect) {
            findings.fail(tracker.name + " was given the effect of tick " + tick + " again");
        }
        lastEffect = tickKey;
    }

    @Override
    public void onInput(long id, Outcome outcome) {
        boolean lostTrack = client.status().isClosed() || client.count(Counter.SNAPSHOTS) > 1;
        if (outcome == Outcome.UNKNOWN && !lostTrack && fixture.serverCheck.latestMatch == 0) {
            findings.fail(tracker.name + " saw every bundle, yet was not told what became of id " + id);
        }
        tracker.reported(id, outcome, fixture.serverCheck.latestMatch, fixture.serverCheck.generation());
    }

    @Override
    public void onHash(long tick, long hash) {
        if (corruptionCheck.isCorrupt()) {
            corruptionCheck.onCorruptHash(tick);
        } else {
            findings.sawHash(tracker.name, client.confirmedState().tickKey(tick), tick, hash);
        }
    }

    @Override
    public void onDesync(long tick) {
        corruptionCheck.onDesync(tick);
    }

    @Override
    public void onRepair(DesyncReport report) {
        corruptionCheck.onRepair(report);
    }

    @Override
    public void onFileError(UncheckedIOException error) {
        findings.fail(tracker.name + " could not write a file: " + error.getCause());
    }

    @Override
    public void onEnd(byte[] result) {
        if (client.confirmedState().match <= endedMatch) {
            findings.fail(tracker.name + " was told twice that a match had ended");
        }
        endedMatch = client.confirmedState().match;
    }

    private void play() {
        if (!fixture.isPlaying() || !isActive()) {
            return;
        }
        if (plan.has(Fault.PREDICTION) && plan.oneIn(40)) {
            client.setPredictionEnabled(!client.isPredictionEnabled());
        }
        if (!client.lobby().isEmpty()) {
            lobbyCheck.act(client);
        }
        if (plan.has(Fault.SIGNAL)) {
            signal();
        }
        if (plan.oneIn(2)) {
            hold();
        } else {
            int longest = plan.oneIn(40) ? Limits.COMMAND_BYTES : 24;
            send(plan.random.nextInt(TaggedPayload.MIN_LENGTH, longest + 1));
        }
        node.after(plan.oneIn(4) ? plan.millis(0, 10) : plan.millis(10, 800), this::play);
    }

    private void signal() {
        int length = plan.random.nextInt(TaggedPayload.MIN_LENGTH, Limits.SIGNAL_BYTES + 1);
        TaggedPayload.write(payload, length, tracker.author, ++signals, false);
        client.signal(payload, 0, length);
        findings.count(Fault.SIGNAL, 1);
    }

    private void hold() {
        int length = plan.oneIn(40) ? Limits.HELD_BYTES : TaggedPayload.MIN_LENGTH;
        held = tracker.nextSerial();
        TaggedPayload.write(payload, length, tracker.author, held, false);
        long id = client.hold(payload, 0, length);
        if (id == Client.NOT_QUEUED) {
            findings.fail(tracker.name + " could not change what it holds");
        }
        tracker.submitted(true, false, match(), generation());
        tracker.identified(id);
    }

    private void send(int length) {
        boolean mustBeRefused = plan.oneIn(30);
        TaggedPayload.write(payload, length, tracker.author, tracker.nextSerial(), mustBeRefused);
        long id = plan.oneIn(20)
                ? client.sendAt(client.tick() + plan.random.nextInt(2 * plan.tickRate), payload, 0, length)
                : client.send(payload, 0, length);
        if (id != Client.NOT_QUEUED) {
            tracker.submitted(false, mustBeRefused, match(), generation());
            tracker.identified(id);
        }
    }

    private int generation() {
        return client.hasState() ? client.confirmedState().generation : 0;
    }

    private int match() {
        return client.hasState() ? client.confirmedState().match : 0;
    }
}

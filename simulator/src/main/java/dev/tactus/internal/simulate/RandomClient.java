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
import dev.tactus.internal.wire.Rivals;
import dev.tactus.internal.wire.Successors;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ClientOptions;
import dev.tactus.match.Counter;
import dev.tactus.match.DesyncReport;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.LocalPlayer;
import dev.tactus.match.Outcome;
import dev.tactus.match.ServerListener;
import dev.tactus.match.Status;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.agrona.DirectBuffer;

/** One client of a run. Its players send random inputs, and it checks everything that its listener is told. */
final class RandomClient implements ClientListener<DigestWorld> {
    /** One channel for the link and one for a snapshot, and a replacement for each while it reconnects. */
    private static final int MAX_CHANNELS = 4;

    /** A client that has lost its server dials those that may have taken over, and a successor also its rivals. */
    private static final int MAX_FURTHER_SERVERS = Successors.MAX_ENTRIES + Rivals.MAX_ENTRIES;

    /** A relay knows a code again this long after it or the host is back. */
    private static final Duration INVITE_RECOVERY = Duration.ofSeconds(4);

    final ClientNode node;

    /** That of its first player, whose name stands for the client. */
    final InputAudit tracker;

    /** None for a spectator. */
    final List<RandomPlayer> players = new ArrayList<>();

    final Client<DigestWorld> client;
    final CorruptionCheck corruptionCheck;
    final Settings settings;
    final boolean spectator;

    /** Whether it has offered to succeed its host. */
    final boolean isWilling;

    final Conditions cleanUpRoute;
    final Conditions cleanDownRoute;

    private final RunFixture fixture;
    private final RunPlan plan;
    private final RunFindings findings;

    private final PredictionCheck predictionCheck;
    private final SignalCheck signalCheck;
    private final LobbyCheck lobbyCheck;

    private boolean crashed;
    private boolean leaving;
    private boolean isAtOwnServer;

    /** Whether it has just loaded a state. A change of host that comes with one may have undone ticks. */
    private boolean hasJustLoaded;

    /** For how long its clock has stood still. What it reports may be that much older than it knows. */
    private Duration suspended = Duration.ZERO;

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
        lobbyCheck = new LobbyCheck(plan, findings, tracker.name);
        cleanUpRoute = plan.nextCleanRoute();
        cleanDownRoute = plan.nextCleanRoute();
        node.up().set(plan.withFaults(cleanUpRoute));
        node.down().set(plan.withFaults(cleanDownRoute));
        node.setFrameTime(plan.oneIn(4) ? plan.millis(7, 70) : Duration.ZERO);
        node.setSlowWorkDelay(plan.millis(0, 20));
        fixture.setClock(node);
        ClientOptions plain =
                fixture.host.prepare(node, ClientOptions.named(name).withSettings(fixture.nextClient()));
        ClientOptions options =
                fixture.paths.map(paths -> paths.prepare(node, plain)).orElse(plain);
        settings = options.settings();
        isWilling = options.successorOptions().isPresent();
        findings.count(Fault.SMOOTH_PLAYOUT, settings.get(Settings.PLAYOUT) == Playout.SMOOTH ? 1 : 0);
        findings.count(Fault.PREDICTION, settings.get(Settings.PREDICTION_ENABLED) && !spectator ? 1 : 0);
        // A client that comes back draws again, so it may bring more or fewer than it had.
        for (int more = spectator ? 0 : plan.nextFurtherPlayers(fixture.clients.size()); more > 0; more--) {
            options = options.withLocalPlayer(name + ServerCheck.FURTHER_PLAYER + more);
            findings.count(Fault.LOCAL_PLAYER, 1);
        }
        client = node.drive(fixture.tampering.wrap(Peers.join(
                node.platform(settings),
                DigestWorld.GAME,
                spectator ? options.asSpectator() : options,
                this,
                plan.origin)));
        for (LocalPlayer controls : client.localPlayers()) {
            players.add(
                    players.isEmpty()
                            ? new RandomPlayer(fixture, client, client, tracker)
                            : new RandomPlayer(
                                    fixture,
                                    client,
                                    controls,
                                    fixture.serverCheck.newTracker(
                                            options.localNames().get(players.size()))));
        }
        if (!spectator) {
            node.after(plan.millis(0, 1000), this::play);
        }
    }

    /** Whether it is still meant to be in the match. */
    boolean isActive() {
        return !crashed && !leaving && !client.status().isClosed();
    }

    /** Whether it has a server, and that server's state. */
    boolean isConnected() {
        Status.Phase phase = client.status().phase();
        return phase == Status.Phase.LIVE
                || phase == Status.Phase.PAUSED
                || phase == Status.Phase.WAITING
                || phase == Status.Phase.ENDED;
    }

    /** Whether its last welcome was from a server that it had started itself. */
    boolean isAtOwnServer() {
        return isAtOwnServer || client.server().isPresent();
    }

    boolean hasCrashed() {
        return crashed;
    }

    int unreported() {
        return players.stream().mapToInt(player -> player.tracker.unreported()).sum();
    }

    /** Whether this client has received the last signal of each of the other's players who has one. */
    boolean hasSignalOf(RandomClient other) {
        return other.equals(this)
                || other.players.stream()
                        .allMatch(player -> player.signals() == 0
                                || signalCheck.sees(player.controls.player(), player.tracker.author, player.signals()));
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

    void suspend(Duration length) {
        suspended = suspended.plus(length);
        node.suspend(length);
    }

    void flood() {
        players.get(plan.random.nextInt(players.size())).flood();
    }

    /** Checks what must hold at any time. */
    void checkInvariants() {
        predictionCheck.checkInvariants();
        if (node.channels() > MAX_CHANNELS + (plan.kind.hasTakeovers() ? MAX_FURTHER_SERVERS : 0)) {
            findings.fail(tracker.name + " holds " + node.channels() + " channels");
        }
        if (client.count(Counter.MALFORMED) + client.count(Counter.FORGED) > 0) {
            findings.fail(tracker.name + " took a packet of the server for malformed or forged");
        }
        if (unreported() > 2 * Limits.QUEUED_INPUTS) {
            findings.fail(tracker.name + " has " + unreported() + " inputs queued");
        }
    }

    @Override
    public void onStatus(Status status) {
        hasJustLoaded = false;
        boolean expected = status.reason() == Reason.GOODBYE || (plan.shortGrace && status.reason() == Reason.TIMEOUT);
        if (status.isClosed() && !expected && !hasFoundNoInvite(status) && !fixture.host.excuses(this, status)) {
            findings.fail(tracker.name + " was closed with " + status.reason() + ": " + status.message());
        }
    }

    @Override
    public void onLobby(List<LobbyMember> members) {
        lobbyCheck.onLobby(members);
    }

    @Override
    public void onChat(int player, String name, String text) {
        lobbyCheck.onChat(client.serverFingerprint().orElse(""), name, text, fixture.network.elapsedNs());
    }

    @Override
    public void onLoad(DigestWorld state) {
        if (fixture.host.mayHaveUndoneTicks()) {
            onUndone();
        }
        hasJustLoaded = true;
        corruptionCheck.onLoad();
        predictionCheck.onRebuilt(client.tick(), state.digest);
    }

    @Override
    public void onHostChange(long tick) {
        isAtOwnServer = client.server()
                .filter(own -> client.serverFingerprint().equals(Optional.of(own.fingerprint())))
                .isPresent();
        if (hasJustLoaded) {
            onUndone();
        }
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
        signalCheck.setServer(client.serverFingerprint().orElse(""));
        signalCheck.onSignal(player, value);
    }

    @Override
    public void onLeaveView(int player) {
        signalCheck.onLeaveView(player);
    }

    @Override
    public void onTick(DigestWorld state, Tick tick) {
        hasJustLoaded = false;
        predictionCheck.onConfirmed(tick, state.digest, corruptionCheck.isCorrupt());
        if (!corruptionCheck.isCorrupt()) {
            fixture.sawTick(tracker.name, state, tick);
        }
        for (Event event : tick.events()) {
            for (RandomPlayer player : players) {
                if (event.payload().capacity() >= TaggedPayload.MIN_LENGTH
                        && TaggedPayload.author(event.payload()) == player.tracker.author) {
                    player.tracker.shown(TaggedPayload.serial(event.payload()), state.generation);
                }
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
        players.stream()
                .map(player -> player.tracker)
                .filter(audit -> audit.awaits(id))
                .findAny()
                .orElse(tracker)
                .reported(id, outcome, fixture.serverCheck.latestMatch, fixture.serverCheck.generation());
    }

    @Override
    public void onHash(long tick, long hash) {
        if (corruptionCheck.isCorrupt()) {
            corruptionCheck.onCorruptHash(tick);
        } else {
            fixture.sawHash(tracker.name, client.confirmedState().digest, tick, hash);
        }
    }

    @Override
    public void onDesync(long tick) {
        corruptionCheck.onDesync(tick, fixture.takeoverTick);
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

    @Override
    public ServerListener<DigestWorld> serverListener() {
        return fixture.host.onSuccession(this);
    }

    private void onUndone() {
        predictionCheck.onUndone();
        lastEffect = -1;
        endedMatch = -1;
    }

    /** Whether it came with a code that the relay had reason not to know. */
    private boolean hasFoundNoInvite(Status status) {
        Duration recovery = INVITE_RECOVERY.plus(suspended);
        boolean isHeld = fixture.host.room().isPresent() && fixture.disturbances.isCalm(fixture.host.node(), recovery);
        return status.reason() == Reason.UNREACHABLE
                && !client.hasState()
                && fixture.paths
                        .filter(paths -> !isHeld || !paths.isRelayCalm(recovery))
                        .isPresent();
    }

    private void play() {
        if (!fixture.isPlaying() || !isActive()) {
            return;
        }
        if (plan.has(Fault.PREDICTION) && plan.oneIn(40)) {
            client.setPredictionEnabled(!client.isPredictionEnabled());
        }
        // In any order and at the same instant, since the server orders such inputs by player.
        int first = plan.random.nextInt(players.size());
        for (int turn = 0; turn < players.size() && (turn == 0 || plan.oneIn(2)); turn++) {
            RandomPlayer player = players.get((first + turn) % players.size());
            if (!client.lobby().isEmpty()) {
                lobbyCheck.act(player.controls, player.tracker);
            }
            player.play();
        }
        node.after(plan.oneIn(4) ? plan.millis(0, 10) : plan.millis(10, 800), this::play);
    }
}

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
import dev.tactus.match.Outcome;
import dev.tactus.match.Status;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** One client of a trial, from its start to its end: it plays at random, and checks all that it is told. */
final class Actor implements ClientListener<Ledger> {
    /** A link, a download, and the successor of each. */
    private static final int MOST_CHANNELS = 4;

    final ClientNode node;
    final Account account;
    final Client<Ledger> client;
    final Drift drift;
    final boolean spectator;
    final Conditions cleanUp;
    final Conditions cleanDown;

    private final Stage stage;
    private final Plan plan;
    private final Verdict verdict;
    private final UnsafeBuffer payload = new UnsafeBuffer(new byte[Limits.COMMAND_BYTES]);
    private final Foresight foresight;
    private final Lookout lookout;
    private int signals;
    private boolean crashed;
    private boolean leaving;
    private int held = Account.NONE;
    private long lastEffect = -1;
    private int endedMatch = -1;

    Actor(Stage stage, ClientNode node, String name, boolean spectator) {
        this.stage = stage;
        this.node = node;
        this.spectator = spectator;
        plan = stage.plan;
        verdict = stage.verdict;
        account = stage.referee.enrol(name);
        drift = new Drift(verdict, account);
        foresight = new Foresight(verdict, account.name);
        lookout = new Lookout(verdict, account.name);
        cleanUp = plan.nextCleanRoute();
        cleanDown = plan.nextCleanRoute();
        node.up().set(plan.spoil(cleanUp));
        node.down().set(plan.spoil(cleanDown));
        node.setFrameTime(plan.oneIn(4) ? plan.millis(7, 70) : Duration.ZERO);
        node.setSlowWorkDelay(plan.millis(0, 20));
        stage.setClock(node);
        Settings settings = stage.nextClient();
        verdict.count(Fault.SMOOTH_PLAYOUT, settings.get(Settings.PLAYOUT) == Playout.SMOOTH ? 1 : 0);
        verdict.count(Fault.PREDICTION, settings.get(Settings.PREDICTION_ENABLED) && !spectator ? 1 : 0);
        ClientOptions options = ClientOptions.named(name).withSettings(settings);
        client = node.drive(stage.disguise.apply(Peers.join(
                node.platform(settings.get(Settings.THREADING)),
                Ledger.GAME,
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

    /** The serial of what it holds. */
    int held() {
        return held;
    }

    /** Whether it has the other's last signal, if they have one. */
    boolean hasSignalOf(Actor other) {
        return other.equals(this)
                || other.signals == 0
                || lookout.sees(other.client.player(), other.account.author, other.signals);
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
            send(Payload.SHORTEST + plan.random.nextInt(8));
        }
    }

    /** Checks what must hold at any time. */
    void inspect() {
        foresight.inspect();
        if (node.channels() > MOST_CHANNELS) {
            verdict.fail(account.name + " holds " + node.channels() + " channels");
        }
        if (client.count(Counter.MALFORMED) + client.count(Counter.FORGED) > 0) {
            verdict.fail(account.name + " took a packet of the server for malformed or forged");
        }
        if (account.unreported() > 2 * Limits.QUEUED_INPUTS) {
            verdict.fail(account.name + " has " + account.unreported() + " inputs queued");
        }
    }

    @Override
    public void onStatus(Status status) {
        boolean expected = status.reason() == Reason.GOODBYE || (plan.shortGrace && status.reason() == Reason.TIMEOUT);
        if (status.isClosed() && !expected) {
            verdict.fail(account.name + " was closed with " + status.reason() + ": " + status.message());
        }
    }

    @Override
    public void onLoad(Ledger state) {
        drift.onLoad();
        foresight.onRebuilt(client.tick(), state.digest);
    }

    @Override
    public void onAdvance(Ledger state, long tick) {
        foresight.onAdvance(tick, state.digest);
    }

    @Override
    public void onCorrection(Ledger state, long tick) {
        verdict.count(Fault.ROLLBACK, 1);
        foresight.onRebuilt(tick, state.digest);
    }

    @Override
    public void onEnterView(int player) {
        lookout.onEnterView(player);
    }

    @Override
    public void onSignal(int player, DirectBuffer value) {
        lookout.onSignal(player, value);
    }

    @Override
    public void onLeaveView(int player) {
        lookout.onLeaveView(player);
    }

    @Override
    public void onTick(Ledger state, Tick tick) {
        foresight.onConfirmed(tick, state.digest, drift.isCorrupt());
        if (!drift.isCorrupt()) {
            verdict.sawState(account.name, state, tick.number());
        }
        for (Event event : tick.events()) {
            if (event.payload().capacity() >= Payload.SHORTEST && Payload.author(event.payload()) == account.author) {
                account.shown(Payload.serial(event.payload()), state.era);
            }
        }
    }

    @Override
    public void onEffect(Object effect, long tick) {
        if (effect instanceof Ledger.Deed deed) {
            foresight.onEffect(deed);
            return;
        }
        long moment = (Long) effect;
        if (moment <= lastEffect) {
            verdict.fail(account.name + " was given the effect of tick " + tick + " again");
        }
        lastEffect = moment;
    }

    @Override
    public void onInput(long id, Outcome outcome) {
        boolean lostTrack = client.status().isClosed() || client.count(Counter.SNAPSHOTS) > 1;
        if (outcome == Outcome.UNKNOWN && !lostTrack && stage.referee.latestMatch == 0) {
            verdict.fail(account.name + " saw every bundle, yet was not told what became of id " + id);
        }
        account.reported(id, outcome, stage.referee.latestMatch, stage.referee.era());
    }

    @Override
    public void onHash(long tick, long hash) {
        if (drift.isCorrupt()) {
            drift.onCorruptHash(tick);
        } else {
            verdict.sawHash(account.name, client.confirmedState().moment(tick), tick, hash);
        }
    }

    @Override
    public void onDesync(long tick) {
        drift.onDesync(tick);
    }

    @Override
    public void onRepair(DesyncReport report) {
        drift.onRepair(report);
    }

    @Override
    public void onFileError(UncheckedIOException error) {
        verdict.fail(account.name + " could not write a file: " + error.getCause());
    }

    @Override
    public void onEnd(byte[] result) {
        if (client.confirmedState().match <= endedMatch) {
            verdict.fail(account.name + " was told twice that a match had ended");
        }
        endedMatch = client.confirmedState().match;
    }

    private void play() {
        if (!stage.isPlaying() || !isActive()) {
            return;
        }
        if (plan.has(Fault.PREDICTION) && plan.oneIn(40)) {
            client.setPredictionEnabled(!client.isPredictionEnabled());
        }
        if (plan.has(Fault.SIGNAL)) {
            signal();
        }
        if (plan.oneIn(2)) {
            hold();
        } else {
            int longest = plan.oneIn(40) ? Limits.COMMAND_BYTES : 24;
            send(plan.random.nextInt(Payload.SHORTEST, longest + 1));
        }
        node.after(plan.oneIn(4) ? plan.millis(0, 10) : plan.millis(10, 800), this::play);
    }

    private void signal() {
        int length = plan.random.nextInt(Payload.SHORTEST, Limits.SIGNAL_BYTES + 1);
        Payload.write(payload, length, account.author, ++signals, false);
        client.signal(payload, 0, length);
        verdict.count(Fault.SIGNAL, 1);
    }

    private void hold() {
        int length = plan.oneIn(40) ? Limits.HELD_BYTES : Payload.SHORTEST;
        held = account.nextSerial();
        Payload.write(payload, length, account.author, held, false);
        long id = client.hold(payload, 0, length);
        if (id == Client.NOT_QUEUED) {
            verdict.fail(account.name + " could not change what it holds");
        }
        account.submitted(true, false, match(), era());
        account.identified(id);
    }

    private void send(int length) {
        boolean unwanted = plan.oneIn(30);
        Payload.write(payload, length, account.author, account.nextSerial(), unwanted);
        long id = plan.oneIn(20)
                ? client.sendAt(client.tick() + plan.random.nextInt(2 * plan.tickRate), payload, 0, length)
                : client.send(payload, 0, length);
        if (id != Client.NOT_QUEUED) {
            account.submitted(false, unwanted, match(), era());
            account.identified(id);
        }
    }

    private int era() {
        return client.hasState() ? client.confirmedState().era : 0;
    }

    private int match() {
        return client.hasState() ? client.confirmedState().match : 0;
    }
}

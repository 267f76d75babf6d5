package dev.tactus.arena.bot;

import dev.tactus.arena.Arena;
import dev.tactus.arena.BotScript;
import dev.tactus.match.Client;
import dev.tactus.match.Counter;
import dev.tactus.match.LocalPlayer;
import org.HdrHistogram.Histogram;
import org.agrona.DirectBuffer;

/** One of a bot's local players: its script, and what became of its inputs. */
final class BotSeat {
    final BotListener listener;
    final BotInputTracker inputTracker;
    private final Client<Arena> client;
    private final LocalPlayer player;
    private final BotScript script;

    /** A player who went live at the given time. The index picks the script as well as the player. */
    BotSeat(Client<Arena> client, int local, BotPlan plan, BotListener listener, long liveAtNs) {
        this.client = client;
        this.listener = listener;
        player = local == 0 ? client : client.localPlayers().get(local);
        script = new BotScript(plan.seed() + ((long) local << Integer.SIZE), liveAtNs);
        inputTracker = new BotInputTracker(listener);
        inputTracker.measureFrom(liveAtNs + plan.warmUpNs());
    }

    int player() {
        return player.player();
    }

    long dueNs() {
        return script.dueNs();
    }

    /** Takes the script's next input, and sends it if it may. */
    void playNext(boolean maySend) {
        long dueNs = script.dueNs();
        boolean command = script.isCommand();
        DirectBuffer payload = script.take(client.state(), player());
        if (maySend && command) {
            inputTracker.onCommand(player.send(payload, 0, payload.capacity()), dueNs, payload);
        } else if (maySend) {
            hold(payload, dueNs);
        }
    }

    void standStill(long nowNs) {
        hold(script.standStill(), nowNs);
    }

    boolean hasPlace() {
        return client.confirmedState().isKnown(player());
    }

    int x() {
        return hasPlace() ? client.confirmedState().x(player()) : 0;
    }

    int y() {
        return hasPlace() ? client.confirmedState().y(player()) : 0;
    }

    BotReport report(long desyncs) {
        return new BotReport(
                true,
                client.status(),
                x(),
                y(),
                inputTracker.commandsSent,
                inputTracker.commandsApplied,
                inputTracker.commandsUnknown,
                inputTracker.lost(),
                inputTracker.digest.value(),
                client.count(Counter.HASH_CHECKS),
                desyncs,
                client.count(Counter.REPAIRS),
                inputTracker.latencyNs.copy(),
                new BotReport.Prediction(
                        client.isPredictionEnabled() ? inputTracker.predictedLatencyNs.copy() : new Histogram(3),
                        inputTracker.onPredictedTick,
                        client.count(Counter.ROLLBACKS)));
    }

    /** The report of a player who was never live. */
    static BotReport neverLive(Client<Arena> client, long desyncs) {
        return new BotReport(
                false,
                client.status(),
                0,
                0,
                0,
                0,
                0,
                0,
                new CommandDigest().value(),
                client.count(Counter.HASH_CHECKS),
                desyncs,
                client.count(Counter.REPAIRS),
                new Histogram(3),
                new BotReport.Prediction(new Histogram(3), 0, 0));
    }

    private void hold(DirectBuffer payload, long dueNs) {
        inputTracker.onHeld(player.hold(payload, 0, payload.capacity()), dueNs);
    }
}

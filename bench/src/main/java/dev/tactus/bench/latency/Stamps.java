package dev.tactus.bench.latency;

import dev.tactus.bench.rig.Problems;
import dev.tactus.bench.rig.TickLog;
import dev.tactus.bench.rig.Window;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * The times in each input's life. While a trial runs, each is one store by one thread into memory taken beforehand; the
 * arithmetic waits until those threads have stopped. A payload is the player's index and the input's.
 */
final class Stamps {
    static final int PAYLOAD_BYTES = 2 * Integer.BYTES;
    private static final long MISSING = Long.MIN_VALUE;

    private final LongSupplier clockNs;
    private final Inputs[] players;

    record Result(Histogram latencyNs, Histogram overheadNs, String problem) {}

    private static final class Inputs {
        final long[] dueOffsetNs;
        final long[] receivedNs;
        final long[] steppedNs;
        final long[] tick;
        int stepped;
        int outOfTurn;

        Inputs(long[] dueOffsetNs) {
            this.dueOffsetNs = dueOffsetNs;
            receivedNs = new long[dueOffsetNs.length];
            steppedNs = new long[dueOffsetNs.length];
            tick = new long[dueOffsetNs.length];
            Arrays.fill(receivedNs, MISSING);
            Arrays.fill(steppedNs, MISSING);
        }
    }

    Stamps(long[][] dueOffsetsNs, LongSupplier clockNs) {
        this.clockNs = clockNs;
        players = Arrays.stream(dueOffsetsNs).map(Inputs::new).toArray(Inputs[]::new);
    }

    static void encode(MutableDirectBuffer payload, int player, int input) {
        payload.putInt(0, player);
        payload.putInt(Integer.BYTES, input);
    }

    long[] dueOffsetsNs(int player) {
        return players[player].dueOffsetNs;
    }

    /** The server has this payload in hand. */
    void onReceived(DirectBuffer buffer, int offset) {
        players[buffer.getInt(offset)].receivedNs[buffer.getInt(offset + Integer.BYTES)] = clockNs.getAsLong();
    }

    /** A player stepped this payload, which counts only if it is their own. */
    void onStepped(int player, long tick, DirectBuffer buffer, int offset) {
        if (buffer.getInt(offset) != player) {
            return;
        }
        Inputs inputs = players[player];
        int input = buffer.getInt(offset + Integer.BYTES);
        inputs.steppedNs[input] = clockNs.getAsLong();
        inputs.tick[input] = tick;
        if (input != inputs.stepped) {
            inputs.outOfTurn++;
        }
        inputs.stepped = input + 1;
    }

    /** Whether a player's last input has come back. Only that player's thread asks. */
    boolean isSettled(int player) {
        return players[player].stepped == players[player].dueOffsetNs.length;
    }

    /** The figures of the inputs that were due in a window. An input lost outside it spoils the run too. */
    Result evaluate(long startNs, Window window, TickLog ticks) {
        Histogram latencyNs = new Histogram(3);
        Histogram overheadNs = new Histogram(3);
        long lost = 0;
        long outOfTurn = 0;
        for (Inputs inputs : players) {
            outOfTurn += inputs.outOfTurn;
            for (int i = 0; i < inputs.dueOffsetNs.length; i++) {
                long dueNs = startNs + inputs.dueOffsetNs[i];
                OptionalLong closeNs = ticks.scheduledNs(inputs.tick[i]);
                if (inputs.steppedNs[i] == MISSING || inputs.receivedNs[i] == MISSING || closeNs.isEmpty()) {
                    lost++;
                } else if (window.contains(dueNs)) {
                    // A late server can take an input after its tick was due to close. That input did not wait.
                    long waitNs = Math.max(0, closeNs.getAsLong() - inputs.receivedNs[i]);
                    latencyNs.recordValue(inputs.steppedNs[i] - dueNs);
                    overheadNs.recordValue(inputs.steppedNs[i] - dueNs - waitNs);
                }
            }
        }
        String problem = Problems.all(
                Problems.count(lost, "inputs lost"),
                Problems.count(outOfTurn, "inputs stepped out of turn"),
                Problems.unlessMeasured(latencyNs.getTotalCount()),
                ticks.rateProblem(window));
        return new Result(latencyNs, overheadNs, problem);
    }
}

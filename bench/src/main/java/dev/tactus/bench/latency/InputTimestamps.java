package dev.tactus.bench.latency;

import dev.tactus.bench.harness.KeyPressLatencies;
import dev.tactus.bench.harness.RowProblems;
import dev.tactus.bench.harness.TickLog;
import dev.tactus.bench.harness.TimeWindow;
import dev.tactus.bench.harness.TimestampArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * When each input was due, received by the server and stepped by the player who times it. During a trial each timestamp
 * is one store, by one thread, into a preallocated array. {@link #evaluate} runs after those threads have stopped. An
 * input's payload is the player's index followed by the input's index.
 */
final class InputTimestamps {
    static final int PAYLOAD_BYTES = 2 * Integer.BYTES;
    private static final long MISSING = Long.MIN_VALUE;

    private final LongSupplier clockNs;
    private final Inputs[] players;
    private final boolean atAnotherPlayer;

    record Result(Histogram latencyNs, Histogram overheadNs, String problem) {}

    private static final class Inputs {
        final long[] dueOffsetNs;
        final long[] receivedNs;
        final long[] steppedNs;
        final long[] tick;
        int stepped;
        int outOfOrder;

        Inputs(long[] dueOffsetNs) {
            this.dueOffsetNs = dueOffsetNs;
            receivedNs = new long[dueOffsetNs.length];
            steppedNs = new long[dueOffsetNs.length];
            tick = new long[dueOffsetNs.length];
            Arrays.fill(receivedNs, MISSING);
            Arrays.fill(steppedNs, MISSING);
        }
    }

    InputTimestamps(long[][] dueOffsetsNs, LongSupplier clockNs) {
        this(dueOffsetsNs, false, clockNs);
    }

    /** Each input is timed at its own player's step, or with {@code atAnotherPlayer} at that of the next player. */
    InputTimestamps(long[][] dueOffsetsNs, boolean atAnotherPlayer, LongSupplier clockNs) {
        this.atAnotherPlayer = atAnotherPlayer;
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

    /** Records that the server received this payload. A payload that is not in the schedule is ignored. */
    void onReceived(DirectBuffer buffer, int offset) {
        int player = buffer.getInt(offset);
        int input = buffer.getInt(offset + Integer.BYTES);
        if (player >= 0 && player < players.length && input >= 0 && input < players[player].receivedNs.length) {
            players[player].receivedNs[input] = clockNs.getAsLong();
        }
    }

    /** Writes the times of receipt, for a benchmark on another host. */
    void writeReceipts(DataOutput out) throws IOException {
        for (Inputs inputs : players) {
            TimestampArrays.write(inputs.receivedNs, out);
        }
    }

    /** Reads the times of receipt from a server with the same schedule. They stay on that server's clock. */
    void readReceipts(DataInput in) throws IOException {
        for (Inputs inputs : players) {
            TimestampArrays.read(inputs.receivedNs, in);
        }
    }

    /** Records that a player stepped this payload. Payloads that others time are ignored. */
    void onStepped(int player, long tick, DirectBuffer buffer, int offset) {
        int sender = timedBy(player);
        if (buffer.getInt(offset) != sender) {
            return;
        }
        Inputs inputs = players[sender];
        int input = buffer.getInt(offset + Integer.BYTES);
        inputs.steppedNs[input] = clockNs.getAsLong();
        inputs.tick[input] = tick;
        if (input != inputs.stepped) {
            inputs.outOfOrder++;
        }
        inputs.stepped = input + 1;
    }

    /** Whether a player has stepped the last input that they time. Only that player's thread asks. */
    boolean isSettled(int player) {
        Inputs inputs = players[timedBy(player)];
        return inputs.stepped == inputs.dueOffsetNs.length;
    }

    private int timedBy(int player) {
        return atAnotherPlayer ? KeyPressLatencies.watchedBy(player, players.length) : player;
    }

    /**
     * Computes latency and overhead for the inputs that were due in {@code window}. An input lost outside it also makes
     * the run invalid. Server times are never compared with player times, so the two may have different clocks.
     *
     * @param served the window on the server's clock
     */
    Result evaluate(long startNs, TimeWindow window, TickLog ticks, TimeWindow served) {
        Histogram latencyNs = new Histogram(3);
        Histogram overheadNs = new Histogram(3);
        long lost = 0;
        long outOfOrder = 0;
        for (Inputs inputs : players) {
            outOfOrder += inputs.outOfOrder;
            for (int i = 0; i < inputs.dueOffsetNs.length; i++) {
                long dueNs = startNs + inputs.dueOffsetNs[i];
                OptionalLong closeNs = ticks.scheduledNs(inputs.tick[i]);
                if (inputs.steppedNs[i] == MISSING || inputs.receivedNs[i] == MISSING || closeNs.isEmpty()) {
                    lost++;
                } else if (window.contains(dueNs)) {
                    // A late server can take an input after its tick was due to close. That input did not wait.
                    long waitNs = Math.max(0, closeNs.getAsLong() - inputs.receivedNs[i]);
                    latencyNs.recordValue(inputs.steppedNs[i] - dueNs);
                    overheadNs.recordValue(Math.max(0, inputs.steppedNs[i] - dueNs - waitNs));
                }
            }
        }
        String problem = RowProblems.all(
                RowProblems.count(lost, "inputs lost"),
                RowProblems.count(outOfOrder, "inputs stepped out of turn"),
                RowProblems.unlessMeasured(latencyNs.getTotalCount()),
                ticks.rateProblem(served));
        return new Result(latencyNs, overheadNs, problem);
    }
}

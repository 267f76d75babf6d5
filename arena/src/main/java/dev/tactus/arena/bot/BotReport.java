package dev.tactus.arena.bot;

import dev.tactus.match.Status;
import org.HdrHistogram.Histogram;

/**
 * How a bot's match went.
 *
 * @param joined whether it was ever live
 * @param status its status just before it left; a closed status means that it was refused or lost its connection
 * @param x its last x coordinate
 * @param y its last y coordinate
 * @param commandsSent commands that the client queued
 * @param commandsApplied commands that the bot stepped
 * @param commandsUnknown commands whose outcome the client could not tell, as after a restart of the server
 * @param inputsLost inputs that were refused, found the queue full, or were still unsettled at the end
 * @param commandDigest a {@link CommandDigest} of the commands sent since it last joined
 * @param hashChecks hashes compared with the server's
 * @param desyncs hashes that differed
 * @param repairs desyncs that were repaired
 * @param latencyNs from when an input was due to when the bot stepped it, after the warm-up
 * @param prediction how predicting went; all is empty or 0 for a bot that did not
 */
public record BotReport(
        boolean joined,
        Status status,
        int x,
        int y,
        long commandsSent,
        long commandsApplied,
        long commandsUnknown,
        long inputsLost,
        long commandDigest,
        long hashChecks,
        long desyncs,
        long repairs,
        Histogram latencyNs,
        Prediction prediction) {

    /**
     * A bot's predictions.
     *
     * @param latencyNs from when an input was due to when it showed in the predicted state, after the warm-up
     * @param onPredictedTick how many of those inputs were applied in the tick in which they first showed
     * @param rollbacks how often a bundle contradicted the prediction
     */
    public record Prediction(Histogram latencyNs, long onPredictedTick, long rollbacks) {}

    /** Whether the bot joined, ended in sync, lost no input and left by its own choice. */
    public boolean isClean() {
        return joined && !status.isClosed() && desyncs == repairs && inputsLost == 0;
    }
}

package dev.tactus.arena.bot;

import dev.tactus.arena.ConnectionListener;
import dev.tactus.game.Tick;
import dev.tactus.match.DesyncReport;
import dev.tactus.match.Status;
import java.io.UncheckedIOException;

/** Receives a bot's events, on the thread that runs the bot. */
public interface BotListener extends ConnectionListener {
    /** The bot is live, at the place where it spawned. A spectator is {@code Client.NO_PLAYER}, at 0, 0. */
    default void onJoined(int player, long tick, int x, int y) {}

    /** The bot computed the hash of its own state. */
    default void onHash(long tick, long hash) {}

    /** The bot's hash differs from the server's. */
    default void onDesync(long tick) {}

    /** The bot has the server's state again, and plays on. */
    default void onRepair(DesyncReport report) {}

    /** The bot's replay or a report could not be written. */
    default void onFileError(UncheckedIOException error) {}

    /** The bot is live again, over a new link. */
    default void onReconnected(long tick) {}

    /** The bot has stepped a tick, which is valid during the call. */
    default void onTick(Tick tick) {}

    /** The client's status changed. */
    default void onStatus(Status status) {}

    /** An input that was due after the warm-up has been stepped. */
    default void onLatency(long dueNs, long latencyNs) {}
}

package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import dev.tactus.arena.ConnectionListener;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A match for a window to join.
 *
 * @param title the window's
 * @param join makes a client with the given listener; called again, on Swing's thread, if the player tries again
 * @param spectator whether that client joins as a spectator
 * @param emulator what the keys for lag and loss control; if null, those keys are off
 * @param invitation what a host's window shows, as of now; asked on Swing's thread
 * @param listener called on Swing's thread
 */
public record LiveMatch(
        String title,
        Function<ClientListener<Arena>, Client<Arena>> join,
        boolean spectator,
        @Nullable LinkEmulatorControl emulator,
        Supplier<Optional<Invitation>> invitation,
        ConnectionListener listener) {}

package dev.tactus.cli.play;

import dev.tactus.arena.window.LiveMatch;
import dev.tactus.cli.command.Subcommand;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A match in the window of {@code play}, with what this process runs for it. Close it after the window has left it.
 *
 * @param host null if somebody else hosts it
 * @param emulator null if the client does without
 */
record PlayedMatch(
        LiveMatch view, @Nullable PlayerHost host, @Nullable ClientLinkEmulator emulator) implements AutoCloseable {
    /** Works or waits for a short while. */
    void step() {
        if (host == null) {
            LockSupport.parkNanos(Subcommand.STEP_NS);
        } else {
            host.step();
        }
        if (emulator != null) {
            emulator.check();
        }
    }

    boolean hadFileError() {
        return host != null && host.hadFileError();
    }

    @Override
    public void close() {
        try (host) {
            if (emulator != null) {
                emulator.close();
            }
        }
    }
}

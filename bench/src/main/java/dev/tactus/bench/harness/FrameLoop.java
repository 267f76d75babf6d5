package dev.tactus.bench.harness;

import dev.tactus.game.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The game loop of a row's players. With frames, they send and step only as a frame begins.
 *
 * @param fps frames a second, or 0 for no frames
 * @param paced whether frames begin as {@code Client.awaitFrame} has them, and not on a timer of their own
 */
public record FrameLoop(int fps, boolean paced) {
    /** Each input is sent when it is due, and each tick is stepped when it arrives. */
    public static final FrameLoop NONE = new FrameLoop(0, false);

    /** The {@link #name} of a loop on a timer of its own. */
    public static final String FREE_RUNNING = "free-running";

    /** The {@link #name} of a paced loop. */
    public static final String AWAIT_FRAME = "awaitFrame";

    /** The loops that are compared at this frame rate, which may be 0. */
    public static List<FrameLoop> compared(int fps) {
        return fps == 0 ? List.of(NONE) : List.of(new FrameLoop(fps, false), new FrameLoop(fps, true));
    }

    /** Refuses a frame rate out of range, and frames for a player who is alone. A rate of 0 means no frames. */
    public static void check(int fps, int players) {
        if (fps != 0) {
            OptionRanges.check("The frames a second", fps, 1, Limits.FRAMES_PER_SECOND);
            if (players < 2) {
                throw new IllegalArgumentException(
                        "--fps measures up to another player's step, so it needs at least 2 players.");
            }
        }
    }

    /** Whether there are frames. */
    public boolean hasFrames() {
        return fps > 0;
    }

    /** The field {@code fps} of a row, which is absent without frames. */
    public @Nullable Integer rate() {
        return hasFrames() ? Integer.valueOf(fps) : null;
    }

    /** The field {@code loop} of a row, which is absent without frames. */
    public @Nullable String name() {
        if (!hasFrames()) {
            return null;
        }
        return paced ? AWAIT_FRAME : FREE_RUNNING;
    }

    /** What the loop adds to the end of a row's description. */
    public String suffix() {
        return hasFrames() ? ", " + name() : "";
    }
}

package dev.tactus.arena.window;

import java.awt.Graphics2D;
import java.util.List;
import java.util.Optional;

/** Drives a window from a live match or a replay, and handles its input. Coordinates are in the window's points. */
interface WindowController extends AutoCloseable {
    /** A key and what it does, as the window lists it. */
    record Hint(String key, String action) {}

    Scene scene();

    /**
     * Waits until the next frame should begin, if this controller {@linkplain #pacesFrames paces them}. The window
     * calls it shortly before that time.
     */
    default void awaitFrame(int framesPerSecond) {}

    /** Whether {@link #awaitFrame} decides when frames begin. */
    default boolean pacesFrames() {
        return false;
    }

    /** Moves the match and the scene on to a frame, which comes {@code elapsedNs} after the last. */
    void frame(Camera camera, long elapsedNs);

    /** A key went down. Its repeats do not come here. */
    void onPress(int key);

    /** The keys that are down have changed. */
    default void onKeys(PressedKeys keys) {}

    /** The mouse has moved. */
    void onPoint(Camera camera, int x, int y);

    /** The mouse has left the window. */
    default void onMouseGone() {}

    /** The mouse button went down. */
    void onClick(Camera camera, int x, int y);

    /** The mouse button went up, or the window lost the focus. */
    default void onRelease() {}

    /** Whether the player can say something now. */
    default boolean canChat() {
        return false;
    }

    /**
     * Sends a line of chat. If it returns false, the reason is in the chat log, and the caller should keep the text.
     */
    default boolean say(String line) {
        return false;
    }

    /** The keys that do something now. */
    List<Hint> hints();

    /** The height at the bottom of the window that {@link #paint} uses. */
    default int footerHeight() {
        return 0;
    }

    /** Paints this controller's own overlays on top of the world. */
    void paint(Graphics2D g, Camera camera);

    /** What has gone wrong, in a sentence for the player. */
    Optional<String> problem();

    @Override
    void close();
}

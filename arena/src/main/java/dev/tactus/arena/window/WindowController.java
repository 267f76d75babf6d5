package dev.tactus.arena.window;

import java.awt.Graphics2D;
import java.util.List;
import java.util.Optional;

/** What a window shows: a live match or a replay. Positions are the window's points. */
interface WindowController extends AutoCloseable {
    /** A key and what it does, as the window lists it. */
    record Hint(String key, String action) {}

    Scene scene();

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

    /** Says a line. If it returns false, the chat log has the reason and the line is worth keeping. */
    default boolean say(String line) {
        return false;
    }

    /** The keys that do something now. */
    List<Hint> hints();

    /** How much of the window's foot {@link #paint} takes. */
    default int footerHeight() {
        return 0;
    }

    /** Paints what only this kind of show has, over the world. */
    void paint(Graphics2D g, Camera camera);

    /** What has gone wrong, in a sentence for the player. */
    Optional<String> problem();

    @Override
    void close();
}

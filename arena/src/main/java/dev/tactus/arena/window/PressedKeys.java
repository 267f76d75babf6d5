package dev.tactus.arena.window;

import java.awt.event.KeyEvent;
import java.util.ArrayList;
import java.util.List;

/**
 * The keys that are down. Of two opposite directions the later wins, so that the player does not stop during a quick
 * turn.
 */
final class PressedKeys {
    /** Oldest first. */
    private final List<Integer> down = new ArrayList<>();

    /** Returns false for the repeats of a key that is held. */
    boolean press(int key) {
        return !isDown(key) && down.add(key);
    }

    void release(int key) {
        down.remove(Integer.valueOf(key));
    }

    /** For when the window loses the focus, after which it gets no release events. */
    void releaseAll() {
        down.clear();
    }

    boolean isDown(int key) {
        return down.contains(key);
    }

    int dx() {
        return axis(KeyEvent.VK_A, KeyEvent.VK_LEFT, KeyEvent.VK_D, KeyEvent.VK_RIGHT);
    }

    int dy() {
        return axis(KeyEvent.VK_W, KeyEvent.VK_UP, KeyEvent.VK_S, KeyEvent.VK_DOWN);
    }

    private int axis(int backLetter, int backArrow, int forthLetter, int forthArrow) {
        int back = Math.max(down.indexOf(backLetter), down.indexOf(backArrow));
        int forth = Math.max(down.indexOf(forthLetter), down.indexOf(forthArrow));
        return Integer.compare(forth, back);
    }
}

package skirmish.window;

import java.awt.event.KeyEvent;

/** What a key does, with the key of the first and of the second player at a keyboard. */
enum Action {
    TEAM(KeyEvent.VK_F1, KeyEvent.VK_F5),
    READY(KeyEvent.VK_F2, KeyEvent.VK_F6),
    UP(KeyEvent.VK_W, KeyEvent.VK_UP),
    LEFT(KeyEvent.VK_A, KeyEvent.VK_LEFT),
    DOWN(KeyEvent.VK_S, KeyEvent.VK_DOWN),
    RIGHT(KeyEvent.VK_D, KeyEvent.VK_RIGHT),
    KNIGHT(KeyEvent.VK_1, KeyEvent.VK_9),
    ARCHER(KeyEvent.VK_2, KeyEvent.VK_0),
    MARCH(KeyEvent.VK_Q, KeyEvent.VK_O),
    ATTACK(KeyEvent.VK_E, KeyEvent.VK_P),
    SURRENDER(KeyEvent.VK_F4, KeyEvent.VK_F8);

    private final int[] keys;

    Action(int... keys) {
        this.keys = keys;
    }

    int key(int localPlayer) {
        return keys[localPlayer];
    }
}

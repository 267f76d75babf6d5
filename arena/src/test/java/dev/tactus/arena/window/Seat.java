package dev.tactus.arena.window;

import java.awt.event.FocusEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.util.List;

/** A show on a board without a window, with the keyboard and mouse that Swing would give it. */
final class Seat<S extends Show> {
    static final int WIDTH = 1120;
    static final int HEIGHT = 700;

    final S show;
    final Board board;
    final Scene scene;

    Seat(S show) {
        this.show = show;
        scene = show.scene();
        board = new Board(show, failure -> {
            throw new AssertionError(failure);
        });
        board.setSize(WIDTH, HEIGHT);
        board.doLayout();
    }

    Body body() {
        return scene.avatar(scene.self).body;
    }

    List<String> chat() {
        return scene.chat.newestFirst().stream()
                .map(line -> (line.name() + " " + line.text()).strip())
                .toList();
    }

    void press(int key) {
        board.getKeyListeners()[0].keyPressed(new KeyEvent(board, KeyEvent.KEY_PRESSED, 0, 0, key, '?'));
    }

    void release(int key) {
        board.getKeyListeners()[0].keyReleased(new KeyEvent(board, KeyEvent.KEY_RELEASED, 0, 0, key, '?'));
    }

    void tap(int key) {
        press(key);
        release(key);
    }

    void loseFocus() {
        board.getFocusListeners()[0].focusLost(new FocusEvent(board, FocusEvent.FOCUS_LOST, true));
    }

    void mouse(int id, int x, int y) {
        int button = id == MouseEvent.MOUSE_PRESSED || id == MouseEvent.MOUSE_RELEASED ? MouseEvent.BUTTON1 : 0;
        board.dispatchEvent(new MouseEvent(board, id, 0, 0, x, y, x, y, 1, false, button));
    }
}

package dev.tactus.arena.window;

import java.awt.event.FocusEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.util.List;

/** An {@link ArenaPanel} without a window, to which a test sends Swing's key and mouse events. */
final class HeadlessWindow<S extends WindowController> {
    static final int WIDTH = 1120;
    static final int HEIGHT = 700;

    final S controller;
    final ArenaPanel panel;
    final Scene scene;

    HeadlessWindow(S controller) {
        this.controller = controller;
        scene = controller.scene();
        panel = new ArenaPanel(controller, failure -> {
            throw new AssertionError(failure);
        });
        panel.setSize(WIDTH, HEIGHT);
        panel.doLayout();
    }

    SmoothedPosition body() {
        return scene.avatar(scene.self).body;
    }

    List<String> chat() {
        return scene.chat.newestFirst().stream()
                .map(line -> (line.name() + " " + line.text()).strip())
                .toList();
    }

    void press(int key) {
        panel.getKeyListeners()[0].keyPressed(new KeyEvent(panel, KeyEvent.KEY_PRESSED, 0, 0, key, '?'));
    }

    void release(int key) {
        panel.getKeyListeners()[0].keyReleased(new KeyEvent(panel, KeyEvent.KEY_RELEASED, 0, 0, key, '?'));
    }

    void tap(int key) {
        press(key);
        release(key);
    }

    void loseFocus() {
        panel.getFocusListeners()[0].focusLost(new FocusEvent(panel, FocusEvent.FOCUS_LOST, true));
    }

    void mouse(int id, int x, int y) {
        int button = id == MouseEvent.MOUSE_PRESSED || id == MouseEvent.MOUSE_RELEASED ? MouseEvent.BUTTON1 : 0;
        panel.dispatchEvent(new MouseEvent(panel, id, 0, 0, x, y, x, y, 1, false, button));
    }
}

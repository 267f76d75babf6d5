package dev.tactus.arena.window;

import dev.tactus.arena.Arena;
import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.JComponent;
import javax.swing.SwingUtilities;

/**
 * The component that fills the window. It paints the scene, and passes keys and mouse to the {@link WindowController}.
 */
@SuppressWarnings("serial")
final class ArenaPanel extends JComponent {
    private static final List<WindowController.Hint> TYPING =
            List.of(new WindowController.Hint("Enter", "send"), new WindowController.Hint("Esc", "cancel"));

    private final PressedKeys keys = new PressedKeys();
    private final Camera camera = new Camera();
    private final Minimap minimap = new Minimap();
    private final WindowController controller;
    private final WorldPainter worldPainter;
    private final ChatField chat;
    private final Consumer<Throwable> onFailure;
    private boolean hasMenu;
    private boolean isUnderMenu;

    /** Swing would print what a listener or a painter throws and carry on, so it goes to {@code onFailure}. */
    ArenaPanel(WindowController controller, Consumer<Throwable> onFailure) {
        this.controller = controller;
        this.onFailure = onFailure;
        worldPainter = new WorldPainter(camera, controller.scene());
        chat = new ChatField(controller::say, this::requestFocusInWindow);
        add(chat);
        setOpaque(true);
        setFocusable(true);
        setFocusTraversalKeysEnabled(false);
        // An input method would take the keys for walking as the start of a word.
        enableInputMethods(false);
        addKeyListener(new Keyboard());
        Mouse mouse = new Mouse();
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
        addFocusListener(new FocusAdapter() {
            @Override
            public void focusLost(FocusEvent event) {
                guarded(ArenaPanel.this::releaseAllInput);
            }
        });
    }

    void frame(long elapsedNs) {
        guarded(() -> controller.frame(camera, elapsedNs));
    }

    /** Notes that the window has a menu. While that is open, only the world is painted. */
    void onMenu(boolean isOpen) {
        hasMenu = true;
        isUnderMenu = isOpen;
        setFocusable(!isOpen);
    }

    Camera camera() {
        return camera;
    }

    private void releaseAllInput() {
        keys.releaseAll();
        controller.onKeys(keys);
        controller.onRelease();
    }

    private void guarded(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            onFailure.accept(e);
        }
    }

    private int bottom() {
        return getHeight() - WindowTheme.MARGIN - controller.footerHeight();
    }

    @Override
    public void doLayout() {
        camera.resize(getWidth(), getHeight(), camera.pixelsPerPoint());
        chat.setBounds(
                WindowTheme.MARGIN,
                bottom() - 2 * FooterPainter.HEIGHT - 6,
                FooterPainter.CHAT_WIDTH,
                FooterPainter.HEIGHT);
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Graphics2D g = Drawing.smooth((Graphics2D) graphics.create());
        guarded(() -> paintFrame(g));
        g.dispose();
    }

    private void paintFrame(Graphics2D g) {
        camera.resize(getWidth(), getHeight(), g.getTransform().getScaleX());
        Scene scene = controller.scene();
        Arena state = scene.state;
        if (state == null) {
            g.setPaint(new GradientPaint(0, 0, new Color(0x3F7F63), 0, getHeight(), new Color(0x1E4038)));
            g.fillRect(0, 0, getWidth(), getHeight());
        } else {
            worldPainter.paint(g, state);
            LabelPainter.paint(g, camera, scene);
        }
        if (isUnderMenu) {
            return;
        }
        if (state != null) {
            Scoreboard.paint(g, camera, scene);
            minimap.paint(g, camera, scene, state, bottom());
        }
        boolean typing = chat.isVisible();
        List<WindowController.Hint> hints = new ArrayList<>(typing ? TYPING : controller.hints());
        if (hasMenu && !typing) {
            hints.add(new WindowController.Hint("Esc", "menu"));
        }
        FooterPainter.hints(g, hints, bottom());
        FooterPainter.chat(g, scene, typing, bottom() - (typing ? 2 : 1) * (FooterPainter.HEIGHT + 6));
        controller.paint(g, camera);
    }

    private final class Keyboard extends KeyAdapter {
        @Override
        public void keyPressed(KeyEvent event) {
            int key = event.getKeyCode();
            // On macOS, a key that is pressed together with Command is never released.
            if (event.isMetaDown() || !keys.press(key)) {
                return;
            }
            guarded(() -> {
                if (key == KeyEvent.VK_ENTER && controller.canChat()) {
                    releaseAllInput();
                    chat.open();
                } else {
                    controller.onKeys(keys);
                    controller.onPress(key);
                }
            });
        }

        @Override
        public void keyReleased(KeyEvent event) {
            keys.release(event.getKeyCode());
            guarded(() -> controller.onKeys(keys));
        }
    }

    private final class Mouse extends MouseAdapter {
        @Override
        public void mousePressed(MouseEvent event) {
            if (SwingUtilities.isLeftMouseButton(event)) {
                guarded(() -> controller.onClick(camera, event.getX(), event.getY()));
            }
        }

        @Override
        public void mouseReleased(MouseEvent event) {
            controller.onRelease();
        }

        @Override
        public void mouseExited(MouseEvent event) {
            guarded(controller::onMouseGone);
        }

        @Override
        public void mouseMoved(MouseEvent event) {
            controller.onPoint(camera, event.getX(), event.getY());
        }

        @Override
        public void mouseDragged(MouseEvent event) {
            mouseMoved(event);
        }
    }
}

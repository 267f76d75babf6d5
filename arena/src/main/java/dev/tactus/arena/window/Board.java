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
import java.util.List;
import java.util.function.Consumer;
import javax.swing.JComponent;
import javax.swing.SwingUtilities;

/** Fills the window: has a show painted, and hands it the keyboard and the mouse. */
@SuppressWarnings("serial")
final class Board extends JComponent {
    private static final List<Show.Hint> TYPING =
            List.of(new Show.Hint("Enter", "send"), new Show.Hint("Esc", "cancel"));

    private final Keys keys = new Keys();
    private final Camera camera = new Camera();
    private final Minimap minimap = new Minimap();
    private final Show show;
    private final Landscape landscape;
    private final ChatField chat;
    private final Consumer<Throwable> onFailure;

    /** Swing would print what a listener or a painter throws and carry on, so it goes to {@code onFailure}. */
    Board(Show show, Consumer<Throwable> onFailure) {
        this.show = show;
        this.onFailure = onFailure;
        landscape = new Landscape(camera, show.scene());
        chat = new ChatField(show::say, this::requestFocusInWindow);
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
                guarded(Board.this::letGo);
            }
        });
    }

    void frame(long elapsedNs) {
        guarded(() -> show.frame(camera, elapsedNs));
    }

    Camera camera() {
        return camera;
    }

    private void letGo() {
        keys.releaseAll();
        show.onKeys(keys);
        show.onRelease();
    }

    private void guarded(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            onFailure.accept(e);
        }
    }

    private int bottom() {
        return getHeight() - Ink.MARGIN - show.footerHeight();
    }

    @Override
    public void doLayout() {
        camera.resize(getWidth(), getHeight(), camera.pixelsPerPoint());
        chat.setBounds(Ink.MARGIN, bottom() - 2 * Footer.HEIGHT - 6, Footer.CHAT_WIDTH, Footer.HEIGHT);
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Graphics2D g = Ink.smooth((Graphics2D) graphics.create());
        guarded(() -> paintShow(g));
        g.dispose();
    }

    private void paintShow(Graphics2D g) {
        camera.resize(getWidth(), getHeight(), g.getTransform().getScaleX());
        Scene scene = show.scene();
        Arena state = scene.state;
        if (state == null) {
            g.setPaint(new GradientPaint(0, 0, new Color(0x3F7F63), 0, getHeight(), new Color(0x1E4038)));
            g.fillRect(0, 0, getWidth(), getHeight());
        } else {
            landscape.paint(g, state);
            Labels.paint(g, camera, scene);
            Scoreboard.paint(g, camera, scene);
            minimap.paint(g, camera, scene, state, bottom());
        }
        boolean typing = chat.isVisible();
        Footer.hints(g, typing ? TYPING : show.hints(), bottom());
        Footer.chat(g, scene, typing, bottom() - (typing ? 2 : 1) * (Footer.HEIGHT + 6));
        show.paint(g, camera);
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
                if (key == KeyEvent.VK_ENTER && show.canChat()) {
                    letGo();
                    chat.open();
                } else {
                    show.onKeys(keys);
                    show.onPress(key);
                }
            });
        }

        @Override
        public void keyReleased(KeyEvent event) {
            keys.release(event.getKeyCode());
            guarded(() -> show.onKeys(keys));
        }
    }

    private final class Mouse extends MouseAdapter {
        @Override
        public void mousePressed(MouseEvent event) {
            if (SwingUtilities.isLeftMouseButton(event)) {
                guarded(() -> show.onClick(camera, event.getX(), event.getY()));
            }
        }

        @Override
        public void mouseReleased(MouseEvent event) {
            show.onRelease();
        }

        @Override
        public void mouseExited(MouseEvent event) {
            guarded(show::onMouseGone);
        }

        @Override
        public void mouseMoved(MouseEvent event) {
            show.onPoint(camera, event.getX(), event.getY());
        }

        @Override
        public void mouseDragged(MouseEvent event) {
            mouseMoved(event);
        }
    }
}

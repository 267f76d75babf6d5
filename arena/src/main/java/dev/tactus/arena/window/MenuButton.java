package dev.tactus.arena.window;

import java.awt.Color;
import java.awt.Cursor;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.KeyEvent;
import java.awt.geom.RoundRectangle2D;
import javax.swing.JButton;
import javax.swing.KeyStroke;

/** A button in the window's colours. Enter presses it, as Space does. */
@SuppressWarnings("serial")
final class MenuButton extends JButton {
    private final boolean isPrimary;

    MenuButton(String label, boolean isPrimary, Runnable action) {
        super(label);
        this.isPrimary = isPrimary;
        setContentAreaFilled(false);
        setBorderPainted(false);
        setRolloverEnabled(true);
        setCursor(Cursor.getPredefinedCursor(Cursor.HAND_CURSOR));
        addActionListener(event -> action.run());
        registerKeyboardAction(event -> action.run(), KeyStroke.getKeyStroke(KeyEvent.VK_ENTER, 0), WHEN_FOCUSED);
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Graphics2D g = Drawing.smooth((Graphics2D) graphics.create());
        Color resting = isPrimary ? WindowTheme.GOOD : Drawing.mix(WindowTheme.BACKGROUND, WindowTheme.MUTED, 0.25);
        Color fill = getModel().isPressed()
                ? Drawing.mix(resting, Color.BLACK, 0.15)
                : Drawing.mix(resting, Color.WHITE, getModel().isRollover() ? 0.15 : 0);
        Drawing.box(g, fill, 0, 0, getWidth(), getHeight(), 9);
        if (hasFocus()) {
            Drawing.outline(
                    g,
                    WindowTheme.WARNING,
                    2,
                    new RoundRectangle2D.Double(1, 1, getWidth() - 2, getHeight() - 2, 16, 16));
        }
        TextPainter.centred(
                g,
                WindowTheme.BOLD,
                isPrimary ? WindowTheme.BACKGROUND : WindowTheme.TEXT,
                getText(),
                getWidth() / 2.0,
                getHeight() / 2.0 + 5);
        g.dispose();
    }
}

package dev.tactus.arena.window;

import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import javax.swing.BorderFactory;
import javax.swing.JPasswordField;
import javax.swing.JTextField;
import javax.swing.text.AttributeSet;
import javax.swing.text.BadLocationException;
import javax.swing.text.PlainDocument;

/** Gives Swing's text fields the window's colours and a limit on their length. */
@SuppressWarnings("serial")
final class TextFields {
    /** More than any valid text, so that the player is told of the real limit, but little enough to bound a huge paste. */
    private static final int MAX_CHARS = 1000;

    private static final int PADDING = 11;

    private TextFields() {}

    static JTextField plain(String placeholder) {
        return style(new JTextField() {
            @Override
            protected void paintComponent(Graphics graphics) {
                paintFrame(graphics, this, placeholder);
                super.paintComponent(graphics);
            }
        });
    }

    static JPasswordField masked(String placeholder) {
        return style(new JPasswordField() {
            @Override
            protected void paintComponent(Graphics graphics) {
                paintFrame(graphics, this, placeholder);
                super.paintComponent(graphics);
            }
        });
    }

    static <F extends JTextField> F style(F field) {
        field.setDocument(new LimitedDocument());
        field.setOpaque(false);
        field.putClientProperty(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        field.setFont(WindowTheme.PLAIN);
        field.setForeground(WindowTheme.TEXT);
        field.setCaretColor(WindowTheme.WARNING);
        field.setBorder(BorderFactory.createEmptyBorder(0, PADDING, 0, PADDING));
        return field;
    }

    /** Paints what lies under the text. */
    static void paintFrame(Graphics graphics, JTextField field, String placeholder) {
        Graphics2D g = Drawing.smooth((Graphics2D) graphics.create());
        int width = field.getWidth();
        int height = field.getHeight();
        Drawing.box(
                g,
                field.hasFocus() ? WindowTheme.WARNING : Drawing.mix(WindowTheme.BACKGROUND, WindowTheme.MUTED, 0.35),
                0,
                0,
                width,
                height,
                10);
        Drawing.box(g, WindowTheme.BACKGROUND, 1.5, 1.5, width - 3, height - 3, 8.5);
        if (field.getDocument().getLength() == 0) {
            TextPainter.left(
                    g,
                    WindowTheme.PLAIN,
                    Drawing.alpha(WindowTheme.MUTED, 0.75),
                    placeholder,
                    PADDING,
                    height / 2.0 + 5);
        }
        g.dispose();
    }

    private static final class LimitedDocument extends PlainDocument {
        @Override
        public void insertString(int offset, String text, AttributeSet attributes) throws BadLocationException {
            if (text != null) {
                int room = Math.max(0, MAX_CHARS - getLength());
                super.insertString(offset, text.substring(0, Math.min(text.length(), room)), attributes);
            }
        }
    }
}

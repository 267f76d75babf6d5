package dev.tactus.arena.window;

import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.event.KeyEvent;
import java.util.function.Predicate;
import javax.swing.BorderFactory;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import javax.swing.text.AttributeSet;
import javax.swing.text.BadLocationException;
import javax.swing.text.PlainDocument;

/** Where a line of chat is typed. As a Swing text field it has the system's input methods and clipboard. */
@SuppressWarnings("serial")
final class ChatField extends JTextField {
    /**
     * Longer than a valid line, so that the player gets a message about the limit, but short enough to bound a huge
     * paste.
     */
    private static final int MAX_CHARS = 1000;

    private final Runnable onClose;

    /** If {@code say} returns false for a line, the field stays open and keeps its text. */
    ChatField(Predicate<String> say, Runnable onClose) {
        super(new LimitedDocument(), "", 0);
        this.onClose = onClose;
        setVisible(false);
        setOpaque(false);
        setFocusTraversalKeysEnabled(false);
        putClientProperty(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        setFont(WindowTheme.PLAIN);
        setForeground(WindowTheme.TEXT);
        setCaretColor(WindowTheme.WARNING);
        setBorder(BorderFactory.createEmptyBorder(0, 11, 0, 11));
        addActionListener(event -> {
            String line = getText().strip();
            if (line.isEmpty() || say.test(line)) {
                close();
            }
        });
        registerKeyboardAction(event -> close(), KeyStroke.getKeyStroke(KeyEvent.VK_ESCAPE, 0), WHEN_FOCUSED);
    }

    void open() {
        setVisible(true);
        requestFocusInWindow();
    }

    private void close() {
        onClose.run();
        setText("");
        setVisible(false);
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Graphics2D g = Drawing.smooth((Graphics2D) graphics.create());
        Drawing.box(g, WindowTheme.WARNING, 0, 0, getWidth(), getHeight(), 10);
        Drawing.box(g, WindowTheme.BACKGROUND, 1.5, 1.5, getWidth() - 3, getHeight() - 3, 8.5);
        g.dispose();
        super.paintComponent(graphics);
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

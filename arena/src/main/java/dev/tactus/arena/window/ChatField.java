package dev.tactus.arena.window;

import java.awt.Graphics;
import java.awt.event.KeyEvent;
import java.util.function.Predicate;
import javax.swing.JTextField;
import javax.swing.KeyStroke;

/** Where a line of chat is typed. As a Swing text field it has the system's input methods and clipboard. */
@SuppressWarnings("serial")
final class ChatField extends JTextField {
    private final Runnable onClose;

    /** If {@code say} returns false for a line, the field stays open and keeps its text. */
    ChatField(Predicate<String> say, Runnable onClose) {
        this.onClose = onClose;
        setVisible(false);
        TextFields.style(this);
        setFocusTraversalKeysEnabled(false);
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
        TextFields.paintFrame(graphics, this, "");
        super.paintComponent(graphics);
    }
}

package skirmish.window;

import dev.tactus.game.Limits;
import dev.tactus.match.LocalPlayer;
import java.awt.BorderLayout;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.text.JTextComponent;

/** The lobby's chat. A text area shows what players type as plain text, where a label would read HTML in it. */
final class ChatPanel extends JPanel {
    private static final int MAX_LINES = 100;

    private final Deque<String> lines = new ArrayDeque<>();
    private final JTextArea log = new JTextArea();
    private final JTextField input = new JTextField();

    ChatPanel(LocalPlayer speaker) {
        super(new BorderLayout(0, 4));
        setOpaque(false);
        for (JTextComponent part : List.of(log, input)) {
            part.setFont(Pen.font(14));
            part.setBackground(Pen.PANEL);
            part.setForeground(Pen.TEXT);
            part.setCaretColor(Pen.TEXT);
            part.setBorder(BorderFactory.createEmptyBorder(7, 18, 7, 18));
        }
        log.setFocusable(false);
        log.setLineWrap(true);
        log.setWrapStyleWord(true);
        JScrollPane scrolling = new JScrollPane(log);
        scrolling.setBorder(null);
        add(scrolling, BorderLayout.CENTER);
        add(input, BorderLayout.SOUTH);
        input.addActionListener(enter -> {
            String text = input.getText();
            if (text.length() > Limits.CHAT_CHARACTERS) {
                append("A line can have " + Limits.CHAT_CHARACTERS + " characters at most.");
            } else if (speaker.chat(text)) {
                input.setText("");
            }
        });
        append("Type to chat, and press Enter.");
    }

    void append(String line) {
        lines.add(line);
        if (lines.size() > MAX_LINES) {
            lines.remove();
        }
        log.setText(String.join("\n", lines));
    }

    void setOpen(boolean open) {
        if (open != isVisible()) {
            setVisible(open);
            (open ? input : getParent()).requestFocusInWindow();
        }
    }
}

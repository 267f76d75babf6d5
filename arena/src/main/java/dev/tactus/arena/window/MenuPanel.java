package dev.tactus.arena.window;

import dev.tactus.match.ServerInfo;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.MouseAdapter;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.JComponent;
import javax.swing.JPasswordField;
import javax.swing.JScrollPane;
import javax.swing.JTextField;

/** The menu: a card on the left of the window, over whichever match is running. Only Swing's thread uses it. */
@SuppressWarnings("serial")
final class MenuPanel extends JComponent {
    private static final int CARD_WIDTH = 420;
    private static final int LEFT = WindowTheme.MARGIN + 24;
    private static final int INNER = CARD_WIDTH - 48;
    private static final int GAP = 8;
    private static final int HALF = (INNER - GAP) / 2;
    private static final int CONTROL = 38;
    private static final int SMALL_BUTTON = 62;
    private static final int MESSAGE_ROW = 17;
    private static final int MAX_MESSAGE_ROWS = 5;

    // Where each section's heading stands.
    private static final int NAME_Y = 112;
    private static final int HOST_Y = 188;
    private static final int JOIN_Y = 298;

    private final JTextField name = TextFields.plain("What the others call you");
    private final JPasswordField password = TextFields.masked("None");
    private final JTextField address = TextFields.plain("Invite code, or host:port");
    private final MenuButton host = new MenuButton("Host a game", true, () -> choose(MenuChoice.Kind.HOST, ""));
    private final MenuButton bots = new MenuButton("Play with bots", false, () -> choose(MenuChoice.Kind.BOTS, ""));
    private final MenuButton paste = new MenuButton("Paste", false, this::paste);
    private final MenuButton join = new MenuButton("Join", true, this::joinTyped);
    private final LanGameList games = new LanGameList(this::joinFound);
    private final JScrollPane scroller = new JScrollPane(games);
    private final Consumer<MenuChoice> onChoice;
    private final String hostNote;
    private String message = "";
    private Color messageColour = WindowTheme.MUTED;
    private int messageHeight;
    private boolean hasChosen;

    /** The note says who will be able to join a game that is hosted here. */
    MenuPanel(String playerName, String hostNote, Consumer<MenuChoice> onChoice) {
        this.hostNote = hostNote;
        this.onChoice = onChoice;
        name.setText(playerName);
        address.addActionListener(event -> joinTyped());
        scroller.setBorder(null);
        scroller.setOpaque(false);
        scroller.getViewport().setOpaque(false);
        // The wheel and the keys scroll only while there is a bar, so it stays, without a width.
        scroller.getVerticalScrollBar().setPreferredSize(new Dimension());
        List.of(name, password, host, bots, address, paste, join, scroller).forEach(this::add);
        // Keeps clicks from the match underneath.
        addMouseListener(new MouseAdapter() {});
    }

    /** At first Enter plays with the bots. Later it does nothing, since it would leave the player's match. */
    void focusFirst() {
        (hasChosen ? name : bots).requestFocusInWindow();
    }

    void showGames(List<ServerInfo> servers) {
        games.showGames(servers);
    }

    void showError(String text) {
        message = text;
        messageColour = WindowTheme.BAD;
    }

    void showProgress(String text) {
        message = text;
        messageColour = WindowTheme.MUTED;
    }

    private void paste() {
        address.setText("");
        address.paste();
        address.requestFocusInWindow();
    }

    private void joinTyped() {
        if (address.getText().isBlank()) {
            showError("Paste the invite code that your friend sent, or type a server's address.");
            address.requestFocusInWindow();
        } else {
            choose(MenuChoice.Kind.JOIN, address.getText().strip());
        }
    }

    private void joinFound(ServerInfo game) {
        address.setText(game.address());
        choose(MenuChoice.Kind.JOIN, game.address());
    }

    private void choose(MenuChoice.Kind kind, String where) {
        if (name.getText().isBlank()) {
            showError("Type your name first.");
            name.requestFocusInWindow();
            return;
        }
        showProgress(kind == MenuChoice.Kind.JOIN ? "Joining…" : "Starting…");
        hasChosen = true;
        onChoice.accept(new MenuChoice(kind, name.getText().strip(), new String(password.getPassword()), where));
    }

    @Override
    public void doLayout() {
        name.setBounds(LEFT, NAME_Y + 9, HALF, CONTROL);
        password.setBounds(LEFT + HALF + GAP, NAME_Y + 9, HALF, CONTROL);
        host.setBounds(LEFT, HOST_Y + 9, HALF, CONTROL);
        bots.setBounds(LEFT + HALF + GAP, HOST_Y + 9, HALF, CONTROL);
        int field = INNER - 2 * (SMALL_BUTTON + GAP);
        address.setBounds(LEFT, JOIN_Y + 9, field, CONTROL);
        paste.setBounds(LEFT + field + GAP, JOIN_Y + 9, SMALL_BUTTON, CONTROL);
        join.setBounds(LEFT + INNER - SMALL_BUTTON, JOIN_Y + 9, SMALL_BUTTON, CONTROL);
        int top = lanY() + 9;
        scroller.setBounds(LEFT, top, INNER, Math.max(0, getHeight() - WindowTheme.MARGIN - 40 - top));
    }

    /** There is always room for two rows of a message, so that the list seldom moves under the mouse. */
    private int lanY() {
        return JOIN_Y + CONTROL + 44 + Math.max(2 * MESSAGE_ROW, messageHeight);
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        Graphics2D g = Drawing.smooth((Graphics2D) graphics.create());
        int margin = WindowTheme.MARGIN;
        Drawing.box(g, WindowTheme.BACKGROUND, margin, margin, CARD_WIDTH, getHeight() - 2 * margin, 16);
        TextPainter.left(g, WindowTheme.TITLE.deriveFont(34f), WindowTheme.TEXT, "Arena", LEFT, 70);
        TextPainter.right(
                g, WindowTheme.PLAIN, WindowTheme.MUTED, "Fell more trees than your friends", LEFT + INNER, 70);
        heading(g, "YOUR NAME", LEFT, NAME_Y);
        heading(g, "PASSWORD", LEFT + HALF + GAP, NAME_Y);
        heading(g, "START A GAME", LEFT, HOST_Y);
        int y = HOST_Y + CONTROL + 13;
        for (String row : TextPainter.wrap(g, WindowTheme.SMALL, hostNote, INNER, 0)) {
            y += 15;
            TextPainter.left(g, WindowTheme.SMALL, WindowTheme.MUTED, row, LEFT, y);
        }
        heading(g, "JOIN A FRIEND", LEFT, JOIN_Y);
        paintMessage(g);
        heading(g, "GAMES ON YOUR NETWORK", LEFT, lanY());
        TextPainter.centred(
                g,
                WindowTheme.SMALL,
                WindowTheme.MUTED,
                "Esc closes and opens this menu. Ctrl Q quits.",
                LEFT + INNER / 2.0,
                getHeight() - margin - 16);
        g.dispose();
    }

    private void paintMessage(Graphics2D g) {
        List<String> rows = TextPainter.wrap(g, WindowTheme.PLAIN, message, INNER, 0).stream()
                .limit(MAX_MESSAGE_ROWS)
                .toList();
        for (int i = 0; i < rows.size(); i++) {
            TextPainter.left(
                    g, WindowTheme.PLAIN, messageColour, rows.get(i), LEFT, JOIN_Y + CONTROL + 30 + i * MESSAGE_ROW);
        }
        if (messageHeight != rows.size() * MESSAGE_ROW) {
            messageHeight = rows.size() * MESSAGE_ROW;
            doLayout();
            scroller.validate();
        }
    }

    private static void heading(Graphics2D g, String text, int x, int y) {
        TextPainter.left(g, WindowTheme.SMALL_BOLD, WindowTheme.MUTED, text, x, y);
    }
}

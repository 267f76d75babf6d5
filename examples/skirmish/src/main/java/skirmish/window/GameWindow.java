package skirmish.window;

import dev.tactus.game.Event;
import dev.tactus.match.Client;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Status;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.KeyboardFocusManager;
import java.awt.RenderingHints;
import java.awt.event.KeyEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.swing.JFrame;
import javax.swing.JPanel;
import javax.swing.Timer;
import skirmish.rules.Battle;

/** The game loop. The client is used only on Swing's thread, so keys, polls and drawing need no locks. */
public final class GameWindow extends JPanel implements ClientListener<Battle> {
    private static final int FRAME_MS = 16;

    private final Client<Battle> client;
    private final List<Controls> players = new ArrayList<>();
    private final Set<Integer> held = new HashSet<>();
    private final ChatPanel chat;

    /** Joins a match by the given call, for the local players of these names. */
    public GameWindow(List<String> names, Function<ClientListener<Battle>, Client<Battle>> join) {
        super(null);
        client = join.apply(this);
        for (String name : names) {
            players.add(new Controls(client, players.size(), name));
        }
        chat = new ChatPanel(client);
        chat.setBounds(Battle.WIDTH / 2 - 320, 296, 640, 168);
        chat.setVisible(false);
        add(chat);
        setBackground(Pen.BACKGROUND);
        setFocusable(true);
        setPreferredSize(new Dimension(Battle.WIDTH, Battle.HEIGHT + 14 + 24 * names.size()));
    }

    /** Opens the window and starts the loop. Closing the window leaves the match, and then runs {@code onClose}. */
    public void open(Runnable eachFrame, Runnable onClose) {
        Timer timer = new Timer(FRAME_MS, due -> {
            players.forEach(player -> player.moveCursor(held));
            client.poll();
            chat.setOpen(!client.lobby().isEmpty());
            repaint();
            eachFrame.run();
        });
        JFrame frame = new JFrame("Skirmish");
        frame.setDefaultCloseOperation(JFrame.DISPOSE_ON_CLOSE);
        frame.addWindowListener(new WindowAdapter() {
            @Override
            public void windowDeactivated(WindowEvent event) {
                held.clear(); // their releases go to another window
            }

            @Override
            public void windowClosed(WindowEvent event) {
                timer.stop();
                client.close();
                onClose.run();
            }
        });
        KeyboardFocusManager.getCurrentKeyboardFocusManager().addKeyEventDispatcher(this::onKey);
        frame.add(this);
        frame.setResizable(false);
        frame.pack();
        frame.setLocationByPlatform(true);
        frame.setVisible(true);
        timer.start();
    }

    /** Sees each key before the chat does, and lets it through. */
    private boolean onKey(KeyEvent event) {
        if (event.getID() == KeyEvent.KEY_PRESSED && held.add(event.getKeyCode())) {
            players.forEach(player -> player.press(event.getKeyCode()));
        } else if (event.getID() == KeyEvent.KEY_RELEASED) {
            held.remove(event.getKeyCode());
        }
        return false;
    }

    @Override
    public void onChat(int player, String name, String text) {
        chat.append((player == Event.SERVER ? "Server" : name) + ": " + text);
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        super.paintComponent(graphics);
        Graphics2D g = (Graphics2D) graphics.create();
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        if (client.hasState()) {
            FieldView.draw(g, client.state(), players);
        }
        if (!client.lobby().isEmpty()) {
            LobbyView.draw(g, client);
        }
        Status status = client.status();
        boolean inLobby = status.phase() == Status.Phase.WAITING || status.phase() == Status.Phase.ENDED;
        if (status.isLive() || inLobby && !client.lobby().isEmpty()) {
            int y = Battle.HEIGHT;
            for (Controls player : players) {
                y += 24;
                Pen.text(g, player.name + ":  " + player.help(), 14, y, 13, Pen.TEXT);
            }
        } else {
            Pen.text(g, status.message(), 14, Battle.HEIGHT + 24, 13, Pen.TEXT);
        }
        g.dispose();
    }
}

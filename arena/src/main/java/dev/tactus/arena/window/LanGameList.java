package dev.tactus.arena.window;

import dev.tactus.arena.ArenaGame;
import dev.tactus.match.ServerInfo;
import java.awt.Component;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.DefaultListModel;
import javax.swing.JComponent;
import javax.swing.JList;
import javax.swing.KeyStroke;
import javax.swing.ListCellRenderer;
import javax.swing.ListSelectionModel;
import org.jspecify.annotations.Nullable;

/** The games that were found on the LAN. A click or Enter picks one. */
@SuppressWarnings("serial")
final class LanGameList extends JList<ServerInfo> {
    private static final int ROW = 52;

    private final DefaultListModel<ServerInfo> games = new DefaultListModel<>();

    LanGameList(Consumer<ServerInfo> onPick) {
        setModel(games);
        setOpaque(false);
        setFixedCellHeight(ROW);
        setFixedCellWidth(1);
        setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        setCellRenderer(new Row());
        registerKeyboardAction(
                event -> {
                    if (!games.isEmpty()) {
                        onPick.accept(games.get(Math.max(0, getSelectedIndex())));
                    }
                },
                KeyStroke.getKeyStroke(KeyEvent.VK_ENTER, 0),
                WHEN_FOCUSED);
        MouseAdapter mouse = new MouseAdapter() {
            @Override
            public void mouseMoved(MouseEvent event) {
                if (event.getY() / ROW < games.size()) {
                    setSelectedIndex(event.getY() / ROW);
                } else {
                    clearSelection();
                }
            }

            @Override
            public void mouseExited(MouseEvent event) {
                clearSelection();
            }

            @Override
            public void mousePressed(MouseEvent event) {
                if (event.getY() / ROW < games.size()) {
                    onPick.accept(games.get(event.getY() / ROW));
                }
            }
        };
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
    }

    /** Replaces the rows one by one, which keeps the selection. Other games than Arena are left out. */
    void showGames(List<ServerInfo> servers) {
        List<ServerInfo> found = servers.stream()
                .filter(server -> server.game().equals(ArenaGame.INSTANCE.id()))
                .toList();
        while (games.size() > found.size()) {
            games.remove(games.size() - 1);
        }
        for (int i = 0; i < found.size(); i++) {
            if (i < games.size()) {
                games.set(i, found.get(i));
            } else {
                games.addElement(found.get(i));
            }
        }
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        super.paintComponent(graphics);
        if (games.isEmpty()) {
            Graphics2D g = Drawing.smooth((Graphics2D) graphics.create());
            Drawing.box(g, Drawing.alpha(WindowTheme.TEXT, 0.05), 0, 0, getWidth(), ROW - 6, 9);
            TextPainter.centred(
                    g, WindowTheme.PLAIN, WindowTheme.MUTED, "Searching. None found so far.", getWidth() / 2.0, 28);
            g.dispose();
        }
    }

    private static final class Row extends JComponent implements ListCellRenderer<ServerInfo> {
        private @Nullable ServerInfo game;
        private boolean isMarked;

        @Override
        public Component getListCellRendererComponent(
                JList<? extends ServerInfo> list, ServerInfo value, int index, boolean selected, boolean focused) {
            game = value;
            isMarked = selected || (list.hasFocus() && list.isSelectionEmpty() && index == 0);
            return this;
        }

        @Override
        protected void paintComponent(Graphics graphics) {
            if (game == null) {
                return;
            }
            Graphics2D g = Drawing.smooth((Graphics2D) graphics.create());
            boolean isFull = game.players() >= game.maxPlayers();
            boolean fits = game.hosts(ArenaGame.INSTANCE);
            int right = getWidth() - 12;
            Drawing.box(g, Drawing.alpha(WindowTheme.TEXT, isMarked ? 0.2 : 0.09), 0, 0, getWidth(), ROW - 6, 9);
            Drawing.dot(g, fits && !isFull ? WindowTheme.GOOD : WindowTheme.BAD, 17, 23, 4.5);
            TextPainter.left(
                    g,
                    WindowTheme.BOLD,
                    WindowTheme.TEXT,
                    TextPainter.fit(g, WindowTheme.BOLD, game.name(), right - 125),
                    31,
                    20);
            TextPainter.right(
                    g, WindowTheme.PLAIN, WindowTheme.TEXT, game.players() + " of " + game.maxPlayers(), right, 20);
            String remark = !fits ? "another version" : isFull ? "full" : game.needsPassword() ? "password" : "";
            String place = Math.max(1, Math.round(game.roundTripNs() / 1e6)) + " ms  ·  " + game.address();
            TextPainter.left(
                    g,
                    WindowTheme.SMALL,
                    WindowTheme.MUTED,
                    TextPainter.fit(g, WindowTheme.SMALL, place, right - 125),
                    31,
                    36);
            TextPainter.right(g, WindowTheme.SMALL, WindowTheme.WARNING, remark, right, 36);
            g.dispose();
        }
    }
}

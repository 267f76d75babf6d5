package dev.tactus.arena.window;

import dev.tactus.match.ServerInfo;
import java.awt.EventQueue;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A window's menu, for the thread that starts the matches. Starting a server or looking a name up can block, so Swing's
 * thread only leaves the player's choice here. Esc opens and closes the menu.
 */
public final class ArenaMenu {
    final MenuPanel panel;

    private final AtomicReference<@Nullable MenuChoice> choice = new AtomicReference<>();
    private final Runnable onToggle;
    private volatile boolean open;

    ArenaMenu(String playerName, String hostNote, Runnable onToggle) {
        this.onToggle = onToggle;
        panel = new MenuPanel(playerName, hostNote, choice::set);
    }

    /** The player's latest choice, once. */
    public Optional<MenuChoice> poll() {
        return Optional.ofNullable(choice.getAndSet(null));
    }

    /** Whether it is showing. */
    public boolean isOpen() {
        return open;
    }

    /** Lists these servers, as far as they host Arena. */
    public void showGames(List<ServerInfo> servers) {
        EventQueue.invokeLater(() -> panel.showGames(servers));
    }

    /** Says why the last choice came to nothing. */
    public void showError(String message) {
        EventQueue.invokeLater(() -> panel.showError(message));
    }

    /** Goes back to the match. */
    public void dismiss() {
        EventQueue.invokeLater(() -> setOpen(false));
    }

    /** For Swing's thread. */
    void setOpen(boolean value) {
        open = value;
        panel.showProgress("");
        panel.setVisible(value);
        onToggle.run();
    }
}

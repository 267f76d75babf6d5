package dev.tactus.cli.play;

import dev.tactus.ServerBrowser;
import dev.tactus.arena.window.ArenaMenu;
import java.util.List;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/** Fills the menu's list of games on the LAN. It broadcasts only while the menu is showing. */
final class MenuLanSearch implements AutoCloseable {
    private static final long LIST_NS = 250_000_000;

    private @Nullable ServerBrowser browser;
    private long listedNs = System.nanoTime();

    void step(ArenaMenu menu) {
        if (menu.isOpen() && browser == null) {
            browser = ServerBrowser.searchLan();
        } else if (!menu.isOpen() && browser != null) {
            browser.close();
            browser = null;
            menu.showGames(List.of());
        } else if (browser != null && System.nanoTime() - listedNs >= LIST_NS) {
            listedNs = System.nanoTime();
            menu.showGames(browser.servers());
        }
    }

    @Override
    public void close() {
        CloseHelper.close(browser);
    }
}

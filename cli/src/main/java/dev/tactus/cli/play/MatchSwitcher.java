package dev.tactus.cli.play;

import dev.tactus.ServerBrowser;
import dev.tactus.arena.window.ArenaMenu;
import dev.tactus.arena.window.ArenaWindow;
import dev.tactus.arena.window.MenuChoice;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * Runs the match that {@code play} shows, and replaces it as the player chooses in the menu. The old match goes on until
 * the new one has let the player in, so a failed attempt costs nothing. Close it after the window.
 */
final class MatchSwitcher implements AutoCloseable {
    private static final long LIST_NS = 250_000_000;

    private final MatchStarter starter;
    private MenuChoice choice;
    private PlayedMatch match;
    private @Nullable Attempt attempt;
    private @Nullable ServerBrowser browser;
    private long listedNs = System.nanoTime();

    private record Attempt(MenuChoice choice, PlayedMatch match, CompletableFuture<Optional<String>> refusal) {}

    MatchSwitcher(MatchStarter starter, MenuChoice first) {
        this.starter = starter;
        choice = first;
        match = starter.start(first);
    }

    PlayedMatch match() {
        return match;
    }

    /** As {@link PlayedMatch#step}, and does what the menu asks. */
    void step(ArenaWindow window, ArenaMenu menu) {
        match.step();
        if (attempt != null) {
            attempt.match().step();
        }
        Optional<MenuChoice> chosen = menu.poll();
        boolean isAbandoned = attempt != null && (chosen.isPresent() || !menu.isOpen());
        if (isAbandoned) {
            window.cancelSwitch();
        }
        if (attempt != null && attempt.refusal().isDone()) {
            finish(attempt).filter(refusal -> !isAbandoned).ifPresent(refusal -> report(refusal, menu));
        }
        chosen.ifPresent(next -> begin(next, window, menu));
        searchLan(menu);
    }

    private void begin(MenuChoice next, ArenaWindow window, ArenaMenu menu) {
        if (next.equals(choice) && window.problem().isEmpty()) {
            menu.dismiss();
            return;
        }
        PlayedMatch started = null;
        try {
            started = starter.start(next);
            attempt = new Attempt(next, started, window.switchTo(started.view()).toCompletableFuture());
        } catch (IllegalArgumentException | UncheckedIOException e) {
            CloseHelper.quietClose(started);
            report(String.valueOf(e.getMessage()), menu);
        }
    }

    /** Closes whichever of the two matches the window does not show. */
    private Optional<String> finish(Attempt done) {
        attempt = null;
        Optional<String> refusal = done.refusal().join();
        PlayedMatch unused = done.match();
        if (refusal.isEmpty()) {
            unused = match;
            match = done.match();
            choice = done.choice();
        }
        unused.close();
        return refusal;
    }

    private void report(String message, ArenaMenu menu) {
        starter.invocation().output().problem(message);
        menu.showError(message);
    }

    /** Broadcasts only while the list is showing. */
    private void searchLan(ArenaMenu menu) {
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
        CloseHelper.closeAll(browser, attempt == null ? null : attempt.match(), match);
    }
}

package dev.tactus.cli.play;

import dev.tactus.arena.window.MenuChoice;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * Runs the match that {@code play} shows, and replaces it as the player chooses in the menu. The old match goes on until
 * the new one has let the player in, so a failed attempt costs nothing. Close it after the window.
 */
final class MatchSwitcher implements AutoCloseable {

    private final MatchStarter starter;
    private MenuChoice choice;
    private PlayedMatch match;
    private @Nullable Attempt attempt;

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
    void step(MatchScreen screen) {
        match.step();
        if (attempt != null) {
            attempt.match().step();
        }
        Optional<MenuChoice> chosen = screen.pollChoice();
        boolean isAbandoned = attempt != null && (chosen.isPresent() || !screen.isMenuOpen());
        if (isAbandoned) {
            screen.cancelSwitch();
        }
        if (attempt != null && attempt.refusal().isDone()) {
            finish(attempt).filter(refusal -> !isAbandoned).ifPresent(refusal -> report(refusal, screen));
        }
        chosen.ifPresent(next -> begin(next, screen));
    }

    private void begin(MenuChoice next, MatchScreen screen) {
        if (next.equals(choice) && !screen.hasProblem()) {
            screen.closeMenu();
            return;
        }
        PlayedMatch started = null;
        try {
            started = starter.start(next);
            attempt = new Attempt(next, started, screen.switchTo(started.view()).toCompletableFuture());
        } catch (IllegalArgumentException | UncheckedIOException e) {
            CloseHelper.quietClose(started);
            report(String.valueOf(e.getMessage()), screen);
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

    private void report(String message, MatchScreen screen) {
        starter.invocation().output().problem(message);
        screen.showError(message);
    }

    @Override
    public void close() {
        CloseHelper.closeAll(attempt == null ? null : attempt.match(), match);
    }
}

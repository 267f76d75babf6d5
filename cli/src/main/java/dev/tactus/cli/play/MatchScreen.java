package dev.tactus.cli.play;

import dev.tactus.arena.window.ArenaMenu;
import dev.tactus.arena.window.ArenaWindow;
import dev.tactus.arena.window.LiveMatch;
import dev.tactus.arena.window.MenuChoice;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** What a {@link MatchSwitcher} needs of the window and its menu, which take a display. */
interface MatchScreen {
    /** As {@link ArenaMenu#poll}. */
    Optional<MenuChoice> pollChoice();

    boolean isMenuOpen();

    void closeMenu();

    void showError(String message);

    /** Whether the match that is showing has refused or lost its player. */
    boolean hasProblem();

    /** As {@link ArenaWindow#switchTo}. */
    CompletionStage<Optional<String>> switchTo(LiveMatch match);

    /** As {@link ArenaWindow#cancelSwitch}. */
    void cancelSwitch();

    /** The real window. */
    record InWindow(ArenaWindow window, ArenaMenu menu) implements MatchScreen {
        @Override
        public Optional<MenuChoice> pollChoice() {
            return menu.poll();
        }

        @Override
        public boolean isMenuOpen() {
            return menu.isOpen();
        }

        @Override
        public void closeMenu() {
            menu.dismiss();
        }

        @Override
        public void showError(String message) {
            menu.showError(message);
        }

        @Override
        public boolean hasProblem() {
            return window.problem().isPresent();
        }

        @Override
        public CompletionStage<Optional<String>> switchTo(LiveMatch match) {
            return window.switchTo(match);
        }

        @Override
        public void cancelSwitch() {
            window.cancelSwitch();
        }
    }
}

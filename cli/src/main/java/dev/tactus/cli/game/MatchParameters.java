package dev.tactus.cli.game;

import dev.tactus.arena.ArenaGame;
import dev.tactus.config.Settings;
import dev.tactus.game.Game;

/** Chooses the parameters of the match that a command hosts. */
public final class MatchParameters {
    private MatchParameters() {}

    /** Arena takes its parameters from the settings, and another game gets none. */
    public static byte[] of(Game<?> game, Settings settings) {
        return game instanceof ArenaGame ? ArenaGame.parameters(settings.get(ArenaGame.MAP_SIZE)) : new byte[0];
    }
}

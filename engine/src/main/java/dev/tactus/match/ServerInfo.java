package dev.tactus.match;

import dev.tactus.game.Game;

/**
 * What a server said of itself in answer to a status query. Nothing proves it, but its texts are free of control
 * characters. Immutable, and implemented only by the engine.
 */
public interface ServerInfo {
    /** The address and port that answered, as {@code Tactus.join} takes them. */
    String address();

    /** Its {@code server.name}, or else the game's id: up to 64 characters. */
    String name();

    /** The id of its game. */
    String game();

    /** The version of its game. */
    int version();

    /** The players in all its rooms, without spectators. */
    int players();

    /** The players that its open rooms take together. */
    int maxPlayers();

    /** Whether joining needs a password. */
    boolean needsPassword();

    /** The time from the request to this answer. */
    long roundTripNs();

    /** Whether it hosts this game, in this version. */
    default boolean hosts(Game<?> game) {
        return game().equals(game.id()) && version() == game.version();
    }
}

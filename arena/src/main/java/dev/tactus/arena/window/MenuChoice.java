package dev.tactus.arena.window;

/**
 * What the player chose in the menu.
 *
 * @param name the player's
 * @param password what was typed, which may be nothing
 * @param address the invite code or address to join, and otherwise empty
 */
public record MenuChoice(Kind kind, String name, String password, String address) {
    /** The ways to play. */
    public enum Kind {
        /** A match with bots that nobody else can join. */
        BOTS,
        /** A match that friends can join. */
        HOST,
        /** Somebody else's match. */
        JOIN
    }

    /** Shows no password. */
    @Override
    public String toString() {
        return (kind + " " + address).strip();
    }
}

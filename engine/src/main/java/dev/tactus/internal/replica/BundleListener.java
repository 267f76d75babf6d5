package dev.tactus.internal.replica;

/** Is told of the parts of a bundle that the game does not see, before the game is stepped. */
public interface BundleListener {
    /** For a peer that sends no inputs and checks no hashes. */
    BundleListener NONE = new BundleListener() {};

    /** A player's input was applied or refused. */
    default void onInput(int player, long number, boolean applied) {}

    /** A player's held input was emptied by the server, or by their leaving. */
    default void onCleared(int player) {}

    /** A player left. */
    default void onLeft(int player) {}

    /** A seat was given up. */
    default void onForgotten(int player) {}

    /** The server announced its hash of an earlier tick. */
    default void onServerHash(long tick, long hash) {}
}

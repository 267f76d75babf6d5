package dev.tactus.arena;

/** What stands on one square of the map. */
public enum Tile {
    /** Open ground. */
    GRASS,
    /** Open ground on which a tree will grow back. */
    STUMP,
    /** In the way until it is chopped. */
    TREE,
    /** Always in the way. */
    ROCK,
    /** Always in the way. */
    WATER;

    /** Whether a body can walk onto it. */
    public boolean isOpen() {
        return this == GRASS || this == STUMP;
    }

    /** The saved form. Reordering the constants needs a new version of the game. */
    byte code() {
        return (byte) ordinal();
    }
}

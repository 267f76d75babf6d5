package dev.tactus.arena;

/** What Arena announces to its listeners. None of it is state. */
public sealed interface Effect {
    /** A player felled the tree on a tile. */
    record Felled(int player, int column, int row) implements Effect {}

    /** A player, or the server with an empty name, said a line. Name and text are plain text, never markup. */
    record Said(int player, String name, String text) implements Effect {}
}

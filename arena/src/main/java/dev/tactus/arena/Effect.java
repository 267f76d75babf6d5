package dev.tactus.arena;

/** An effect that Arena emits to listeners. Effects are not part of the state. */
public sealed interface Effect {
    /** A player felled the tree on a tile. */
    record Felled(int player, int column, int row) implements Effect {}

    /** A player, or the server with an empty name, said a line. Name and text are plain text, never markup. */
    record Said(int player, String name, String text) implements Effect {}
}

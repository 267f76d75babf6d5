package dev.tactus.internal.wire;

/** A line that was said in a lobby. The player is as {@code ClientListener.onChat} has it. */
public record ChatLine(long number, int player, String name, String text) {}

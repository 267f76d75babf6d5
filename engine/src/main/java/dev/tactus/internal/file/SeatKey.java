package dev.tactus.internal.file;

/** Whose a seat is, and the tick in which they last joined or left. */
public record SeatKey(String fingerprint, long tick) {}

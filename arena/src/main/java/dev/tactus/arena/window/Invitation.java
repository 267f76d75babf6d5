package dev.tactus.arena.window;

/**
 * How friends can join a match that this player hosts.
 *
 * @param code the invite code, or the empty string while there is none
 * @param note a sentence or two about other ways in, or about why there is no code
 */
public record Invitation(String code, String note) {}

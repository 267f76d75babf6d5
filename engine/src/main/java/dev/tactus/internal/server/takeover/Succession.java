package dev.tactus.internal.server.takeover;

/**
 * Which of a room's servers this one is.
 *
 * @param generation rises with each takeover, and is 0 on the server that opened the room
 * @param oldestGeneration the earliest one whose bundles are the same as this one's, up to the takeover. A client that
 *     has its bundles from an earlier one loads a snapshot
 */
public record Succession(long generation, long oldestGeneration) {}

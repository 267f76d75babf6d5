package dev.tactus.internal.platform;

/**
 * Whose default key is wanted. Game, name and role select a series of keys, numbered from 1. A client gets the first that
 * no running client has in its room, so a player who enters a second room before leaving the first is the same player.
 *
 * @param name the cleaned name
 * @param room the same for all spellings that could mean one room
 */
public record KeyOwner(String gameId, String name, boolean spectator, String room) {}

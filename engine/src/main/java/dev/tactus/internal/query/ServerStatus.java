package dev.tactus.internal.query;

/**
 * What an answer says of a server.
 *
 * @param instance random for each run of a server, which tells one with several addresses from several servers
 */
public record ServerStatus(
        long instance, String name, String game, int version, int players, int maxPlayers, boolean needsPassword) {
    ServerStatus withPlayers(int newPlayers, int newMaxPlayers) {
        return new ServerStatus(instance, name, game, version, newPlayers, newMaxPlayers, needsPassword);
    }
}

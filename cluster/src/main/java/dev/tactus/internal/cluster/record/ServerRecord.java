package dev.tactus.internal.cluster.record;

import java.util.Optional;

/**
 * What a server says about itself. It is listed for as long as its lease lasts.
 *
 * @param fingerprint of its key, which all servers of a cluster share
 * @param game the game's id, URL-encoded
 * @param rules the game's version and content hash. Only a server with the same rules can take a room over
 * @param clients its players and spectators, up to a few seconds ago
 * @param draining whether it is moving its rooms away, and takes no others
 */
public record ServerRecord(
        ServerId id,
        String fingerprint,
        String game,
        String rules,
        int maxRooms,
        int maxClients,
        int clients,
        boolean draining) {

    public ServerRecord withState(int clientsNow, boolean drainingNow) {
        return new ServerRecord(id, fingerprint, game, rules, maxRooms, maxClients, clientsNow, drainingNow);
    }

    /** Why this server cannot be in one cluster with another, as a sentence. */
    public Optional<String> conflictWith(ServerRecord other) {
        String name = "The cluster's server at " + other.id.address();
        if (!game.equals(other.game)) {
            return Optional.of(name + " has another game. Each game needs a cluster.etcd-prefix of its own.");
        } else if (!fingerprint.equals(other.fingerprint)) {
            return Optional.of(name + " has the key " + other.fingerprint + ", and this one has " + fingerprint
                    + ". All need the same server.key-file.");
        }
        return Optional.empty();
    }

    /** Whether another server can go on with this one's rooms. */
    public boolean sharesRulesWith(ServerRecord other) {
        return rules.equals(other.rules) && game.equals(other.game) && fingerprint.equals(other.fingerprint);
    }

    static ServerRecord parse(String text) {
        RecordFields fields = RecordFields.parse(text);
        return new ServerRecord(
                ServerId.parse(fields.text("id")),
                fields.text("key"),
                fields.text("game"),
                fields.text("rules"),
                fields.count("max-rooms"),
                fields.count("max-clients"),
                fields.count("clients"),
                Boolean.parseBoolean(fields.text("draining")));
    }

    String format() {
        return new RecordFields()
                .with("id", id)
                .with("key", fingerprint)
                .with("game", game)
                .with("rules", rules)
                .with("max-rooms", maxRooms)
                .with("max-clients", maxClients)
                .with("clients", clients)
                .with("draining", draining)
                .toString();
    }
}

package dev.tactus.internal.cluster.record;

/**
 * What a server says about itself. It is listed for as long as its lease lasts.
 *
 * @param fingerprint of its key, which all servers of a cluster share
 * @param game a digest of the game's id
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

package dev.tactus.cli.browse;

import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.TextTable;
import dev.tactus.match.ServerInfo;
import java.util.Collection;

/** How a server's status is printed. */
final class ServerEvents {
    private ServerEvents() {}

    static JsonEvent event(ServerInfo server) {
        return JsonEvent.of("server")
                .with("name", server.name())
                .with("game", server.game())
                .with("version", server.version())
                .with("players", server.players())
                .with("maxPlayers", server.maxPlayers())
                .with("password", server.needsPassword())
                .with("roundTripMs", server.roundTripNs() / 1e6)
                .with("address", server.address());
    }

    /** The name comes last, so that a right-to-left one cannot reorder the figures. */
    static TextTable table(Collection<ServerInfo> servers) {
        TextTable table = new TextTable("address", "game", "version", "players", "password", "round trip", "name");
        for (ServerInfo server : servers) {
            table.row(
                    server.address(),
                    server.game(),
                    server.version(),
                    server.players() + "/" + server.maxPlayers(),
                    server.needsPassword() ? "yes" : "no",
                    Formats.decimal(server.roundTripNs() / 1e6, 1) + " ms",
                    server.name());
        }
        return table;
    }
}

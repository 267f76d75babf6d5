package dev.tactus.cli.cluster;

import dev.tactus.cli.output.JsonEvent;
import dev.tactus.cli.output.Output;
import dev.tactus.cli.output.TextTable;
import dev.tactus.internal.cluster.node.ServerChooser;
import dev.tactus.internal.cluster.record.RecordMirror;
import dev.tactus.internal.cluster.record.RoomRecord;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.record.ServerRecord;

/** Prints a cluster's servers and rooms, as tables or as one event each. */
final class ClusterListing {
    private ClusterListing() {}

    static void print(RecordMirror records, Output output) {
        ServerChooser loads = ServerChooser.of(records);
        TextTable servers = new TextTable("server", "state", "rooms", "standbys", "clients");
        for (ServerRecord server : records.servers()) {
            int rooms = loads.roomsOf(server.id()).size();
            int standbys = loads.standbysOf(server.id()).size();
            servers.row(
                    server.id().address(),
                    server.draining() ? "draining" : "serving",
                    rooms + " of " + server.maxRooms(),
                    standbys,
                    server.clients() + " of " + server.maxClients());
            output.event(JsonEvent.of("clusterServer")
                    .with("address", server.id().address())
                    .with("draining", server.draining())
                    .with("rooms", rooms)
                    .with("standbys", standbys)
                    .with("clients", server.clients()));
        }
        TextTable rooms = new TextTable("room", "primary", "standby", "generation");
        for (RoomRecord room : records.rooms()) {
            ServerId standby = room.standby();
            rooms.row(
                    room.name(),
                    describe(records, room.primary()),
                    standby == null ? "none" : describe(records, standby),
                    Long.toString(room.generation()));
            JsonEvent event = JsonEvent.of("clusterRoom")
                    .with("room", room.name())
                    .with("generation", room.generation())
                    .with("primary", room.primary().address());
            output.event(standby == null ? event : event.with("standby", standby.address()));
        }
        if (records.servers().isEmpty()) {
            output.say("No server is listed under this cluster.etcd-prefix.");
        } else {
            output.say(servers);
        }
        if (!records.rooms().isEmpty()) {
            output.say("");
            output.say(rooms);
        }
    }

    private static String describe(RecordMirror records, ServerId server) {
        return server.address() + (records.server(server) == null ? " (gone)" : "");
    }
}

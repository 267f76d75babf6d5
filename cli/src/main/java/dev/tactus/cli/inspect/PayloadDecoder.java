package dev.tactus.cli.inspect;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tactus.arena.ArenaGame;
import dev.tactus.internal.wire.EventReader;
import dev.tactus.internal.wire.MalformedException;
import java.util.Map;
import java.util.Set;
import org.agrona.DirectBuffer;

/** Decodes bundles and inputs. A game's own bytes are shown as hex, except Arena's, whose schema is included. */
final class PayloadDecoder {
    private static final Map<String, String> ENGINE_EVENTS =
            Map.of("JOINED", "Joined", "LEFT", "Left", "HASH", "Hash", "TICK_RATE", "TickRate");
    private static final Set<String> ARENA_FIELDS = Set.of("parameters", "value");

    private final EventReader reader = new EventReader();
    private final JsonValues values;
    private final boolean arena;

    PayloadDecoder(JsonValues values, String gameId) {
        this.values = values;
        arena = gameId.equals(ArenaGame.INSTANCE.id());
    }

    /** A bundle, with its tick unless that is negative for unknown. */
    JsonObject bundle(long tick, DirectBuffer bytes) {
        JsonObject bundle = new JsonObject();
        if (tick >= 0) {
            bundle.addProperty("tick", tick);
        }
        JsonArray events = new JsonArray();
        reader.begin(bytes);
        while (reader.next()) {
            JsonObject event = new JsonObject();
            event.addProperty("type", reader.type().name());
            event.addProperty("player", reader.player());
            event.addProperty("age", reader.age());
            add(event, "payload", reader.payload());
            events.add(event);
        }
        bundle.add("events", events);
        return bundle;
    }

    /** A message of the wire that follows its header. */
    SbeSchema.Message message(DirectBuffer bytes) {
        return SbeSchema.WIRE.read(bytes, 0, this::add);
    }

    /** Adds any field of bytes. The payload of an event or an input is read as its type says. */
    void add(JsonObject parent, String field, DirectBuffer bytes) {
        String type = field.equals("payload") ? parent.get("type").getAsString() : "";
        String message = ENGINE_EVENTS.get(type);
        if (message != null) {
            parent.add(field, SbeSchema.WIRE.readBare(message, bytes, this::add).fields());
        } else if (arena && (type.equals("HELD") || type.equals("COMMAND") || ARENA_FIELDS.contains(field))) {
            parent.add(field, arenaOrHex(bytes));
        } else {
            parent.add(field, values.hex(bytes));
        }
    }

    /** Falls back to hex, because a client can send bytes that are no Arena message. */
    private JsonElement arenaOrHex(DirectBuffer bytes) {
        try {
            SbeSchema.Message message = SbeSchema.ARENA.read(bytes, 0, this::add);
            return message.end() == bytes.capacity() ? message.named("message") : values.hex(bytes);
        } catch (MalformedException | IndexOutOfBoundsException e) {
            return values.hex(bytes);
        }
    }
}

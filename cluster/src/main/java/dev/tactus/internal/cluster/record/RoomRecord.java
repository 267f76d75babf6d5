package dev.tactus.internal.cluster.record;

import dev.tactus.internal.server.storage.RoomOpener;
import org.jspecify.annotations.Nullable;

/**
 * Which servers have an open room. It is written only when that changes.
 *
 * @param generation grows whenever the room gets another primary, also across a closing and reopening
 * @param standby a server that has caught up, and without whose acknowledgement the primary sends no tick
 * @param opener the client that opened the room, or null if it is the host's
 * @param revision that of the store when this was written, which a compare-and-set expects
 */
public record RoomRecord(
        String name,
        long generation,
        ServerId primary,
        @Nullable ServerId standby,
        @Nullable RoomOpener opener,
        long revision) {

    /** The same generation, with another standby or none. */
    public RoomRecord withStandby(@Nullable ServerId value) {
        return new RoomRecord(name, generation, primary, value, opener, revision);
    }

    /** The next generation, which has no standby yet. */
    public RoomRecord takenOverBy(ServerId successor) {
        return new RoomRecord(name, generation + 1, successor, null, opener, revision);
    }

    /** The same generation, as the room of another client or of the host. */
    public RoomRecord withOpener(@Nullable RoomOpener value) {
        return new RoomRecord(name, generation, primary, standby, value, revision);
    }

    static RoomRecord parse(String name, String text, long revision) {
        RecordFields fields = RecordFields.parse(text);
        return new RoomRecord(
                name,
                Long.parseLong(fields.text("generation")),
                ServerId.parse(fields.text("primary")),
                fields.find("standby").map(ServerId::parse).orElse(null),
                fields.find("opener")
                        .map(key -> new RoomOpener(key, fields.text("opener-address")))
                        .orElse(null),
                revision);
    }

    String format() {
        return new RecordFields()
                .with("generation", generation)
                .with("primary", primary)
                .with("standby", standby)
                .with("opener", opener == null ? null : opener.fingerprint())
                .with("opener-address", opener == null ? null : opener.address())
                .toString();
    }
}

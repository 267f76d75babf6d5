package dev.tactus.cli.inspect;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.tactus.internal.link.ControlStream;
import dev.tactus.internal.wire.MalformedException;
import java.util.HashMap;
import java.util.Map;
import org.agrona.DirectBuffer;

/** Decodes the records of a trace. A peer can send anything, so malformed bytes are shown and are no error. */
final class TraceRecordDecoder {
    private final Map<Integer, TracedLink> links = new HashMap<>();
    private final JsonValues values;
    private final PayloadDecoder payloads;

    TraceRecordDecoder(String gameId, JsonValues values) {
        this.values = values;
        payloads = new PayloadDecoder(values, gameId);
    }

    SbeSchema.Message read(DirectBuffer record) {
        return SbeSchema.FILES.read(record, 0, this::open);
    }

    private void open(JsonObject record, String field, DirectBuffer bytes) {
        MalformedException.require(record.has("link"), "a record that belongs in no trace");
        TracedLink link = links.computeIfAbsent(record.get("link").getAsInt(), id -> new TracedLink(payloads));
        try {
            if (field.equals("plain")) {
                openPacket(record, link, bytes);
            } else {
                link.onControl(bytes).asMap().forEach(record::add);
            }
        } catch (MalformedException | IndexOutOfBoundsException e) {
            record.addProperty("malformed", MalformedException.describe(e));
            record.add(field, values.hex(bytes));
        }
    }

    private void openPacket(JsonObject packet, TracedLink link, DirectBuffer plain) {
        SbeSchema.Message start = SbeSchema.WIRE.readBare("Packet", plain, payloads::add);
        packet.addProperty("plainBytes", plain.capacity());
        start.fields().asMap().forEach(packet::add);
        JsonArray frames = new JsonArray();
        packet.add("frames", frames);
        for (int offset = start.end(); offset < plain.capacity(); ) {
            SbeSchema.Message frame = SbeSchema.WIRE.read(
                    plain,
                    offset,
                    switch (SbeSchema.WIRE.nameAt(plain, offset)) {
                        case "Segment" -> (segment, field, bytes) -> openSegment(packet, link, segment, field, bytes);
                        case "Clock", "Progress", "Signals" -> payloads::add;
                        default -> throw new MalformedException("an unknown frame");
                    });
            frames.add(frame.named("frame"));
            offset = frame.end();
        }
    }

    private void openSegment(JsonObject packet, TracedLink link, JsonObject segment, String field, DirectBuffer bytes) {
        boolean up = packet.get("direction").getAsString().equals("UP");
        int stream = segment.get("stream").getAsInt();
        segment.addProperty("length", bytes.capacity());
        if (!up || stream != ControlStream.STREAM) {
            segment.add(field, values.hex(bytes));
            link.onSegment(packet, up, stream, segment.get("position").getAsLong(), bytes);
        }
    }
}

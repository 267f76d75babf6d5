package dev.tactus.cli.inspect;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.tactus.internal.link.ControlStream;
import java.util.HashMap;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Follows the streams of one link through a trace, as their receivers would. */
final class TracedLink {
    private final TraceStreamReassembler serverControl = new TraceStreamReassembler(ControlStream.STREAM, 0, -1);
    private final PayloadDecoder payloads;
    private @Nullable TraceStreamReassembler bundles;
    private @Nullable TraceStreamReassembler inputs;

    /** The number of each local player's next input, and whose the next one is. */
    private final Map<Long, Long> inputNumbers = new HashMap<>();

    private long local;

    TracedLink(PayloadDecoder payloads) {
        this.payloads = payloads;
    }

    /** Reads a control message of either direction, and begins the stream that it announces. */
    JsonObject onControl(DirectBuffer bytes) {
        SbeSchema.Message message = payloads.message(bytes);
        switch (message.name()) {
            case "Welcome" -> bundles = null;
            case "Resume" ->
                bundles = new TraceStreamReassembler(message.number("stream"), message.number("position"), -1);
            case "Snapshot" -> {
                // A repair's snapshot leaves the running stream as it is.
                if (bundles == null) {
                    bundles = new TraceStreamReassembler(
                            message.number("bundleStream"), message.number("position"), message.number("tick") + 1);
                }
            }
            case "Ready" -> onReady(message);
            default -> {}
        }
        return message.named("message");
    }

    /** Adds to a packet what one of its segments completes. */
    void onSegment(JsonObject packet, boolean up, int stream, long position, DirectBuffer bytes) {
        if (up && inputs != null && stream == inputs.id()) {
            for (DirectBuffer each : inputs.add(position, bytes)) {
                SbeSchema.Message message = payloads.message(each);
                if (message.name().equals("InputOf")) {
                    local = message.number("local");
                } else if (message.name().equals("Input")) {
                    message.fields().addProperty("number", inputNumbers.merge(local, 1L, Long::sum) - 1);
                    local = 0;
                }
                list(packet, "inputs").add(message.named("message"));
            }
        } else if (!up && stream == serverControl.id()) {
            serverControl
                    .add(position, bytes)
                    .forEach(each -> list(packet, "messages").add(onControl(each)));
        } else if (!up && bundles != null && stream == bundles.id()) {
            for (DirectBuffer each : bundles.add(position, bytes)) {
                list(packet, "bundles").add(payloads.bundle(bundles.takeNumber(), each));
            }
        }
    }

    private void onReady(SbeSchema.Message ready) {
        inputs = new TraceStreamReassembler(ready.number("stream"), ready.number("position"), -1);
        local = 0;
        inputNumbers.clear();
        inputNumbers.put(0L, ready.number("firstInput"));
        for (JsonElement other : ready.fields().getAsJsonArray("others")) {
            inputNumbers.put(
                    (long) inputNumbers.size(),
                    other.getAsJsonObject().get("firstInput").getAsLong());
        }
    }

    private static JsonArray list(JsonObject packet, String name) {
        if (!packet.has(name)) {
            packet.add(name, new JsonArray());
        }
        return packet.getAsJsonArray(name);
    }
}

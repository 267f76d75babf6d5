package dev.tactus.internal.cluster.agones;

import com.google.gson.annotations.SerializedName;
import dev.tactus.internal.address.HostAndPort;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What Tactus reads of a GameServer, in the shape of the sidecar's JSON. Any field may be missing there. */
record GameServerView(
        @SerializedName("object_meta") @Nullable Metadata metadata,
        @Nullable Status status) {
    /** The name of the game's port, where a GameServer has several. */
    private static final String PORT_NAME = "tactus";

    record Metadata(@Nullable Map<String, String> annotations) {}

    record Status(
            @Nullable String state,
            @Nullable String address,
            @Nullable List<Port> ports,
            @Nullable Map<String, CounterValue> counters) {}

    record Port(@Nullable String name, int port) {}

    /** The sidecar writes these 64-bit numbers as strings, which Gson accepts. */
    record CounterValue(long count, long capacity) {}

    String state() {
        return Optional.ofNullable(status).map(Status::state).orElse("");
    }

    /** The value of an annotation, or the empty string. */
    String annotation(String key) {
        return Optional.ofNullable(metadata)
                .map(Metadata::annotations)
                .map(annotations -> annotations.get(key))
                .orElse("");
    }

    /** False also where the feature gate {@code CountsAndLists} is off. */
    boolean hasCounter(String name) {
        return Optional.ofNullable(status)
                .map(Status::counters)
                .map(counters -> counters.get(name))
                .isPresent();
    }

    /** Where clients reach the server. A pod can start before Agones has filled this in. */
    Optional<HostAndPort> address() {
        if (status == null || status.address() == null || status.address().isEmpty() || status.ports() == null) {
            return Optional.empty();
        }
        String host = status.address();
        List<Port> ports = status.ports();
        return ports.stream()
                .filter(port -> PORT_NAME.equals(port.name()))
                .findFirst()
                .or(() -> ports.stream().findFirst())
                .filter(port -> port.port() > 0)
                .map(port -> new HostAndPort(host, port.port()));
    }
}

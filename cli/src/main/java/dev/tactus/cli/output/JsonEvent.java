package dev.tactus.cli.output;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Optional;

/** One event of the JSON output. Its fields keep their order. */
public final class JsonEvent {
    private static final int DECIMALS = 4;
    private static final JsonSerializer<Double> ROUNDED = (value, type, context) -> Double.isFinite(value)
            ? new JsonPrimitive(new BigDecimal(Formats.decimal(value, DECIMALS)))
            : JsonNull.INSTANCE;
    private static final Gson GSON = new GsonBuilder()
            .registerTypeAdapter(Double.class, ROUNDED)
            .registerTypeAdapter(double.class, ROUNDED)
            .create();

    private final JsonObject fields = new JsonObject();

    private JsonEvent() {}

    /** Begins a line with its {@code event} field. */
    public static JsonEvent of(String event) {
        return new JsonEvent().with("event", event);
    }

    /** Adds a number, text, map, record or JSON element. */
    public JsonEvent with(String name, Object value) {
        // Passing a tree through Gson again would drop its nulls.
        fields.add(name, value instanceof JsonObject tree ? tree : GSON.toJsonTree(value));
        return this;
    }

    /** Adds a file's path, or null if there is no file. */
    public JsonEvent with(String name, Optional<Path> file) {
        fields.addProperty(name, file.map(Path::toString).orElse(null));
        return this;
    }

    /** Adds each component of a record that is not null. */
    public JsonEvent withAll(Record row) {
        GSON.toJsonTree(row).getAsJsonObject().asMap().forEach(fields::add);
        return this;
    }

    /** Adds each member as it is, without rounding. */
    public JsonEvent withAll(JsonObject members) {
        members.asMap().forEach(fields::add);
        return this;
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}

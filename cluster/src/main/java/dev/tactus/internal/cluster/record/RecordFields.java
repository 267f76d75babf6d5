package dev.tactus.internal.cluster.record;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The text of a record: words of the form {@code name=value}. Names that a reader does not know are ignored. */
final class RecordFields {
    private final Map<String, String> values = new LinkedHashMap<>();

    static RecordFields parse(String text) {
        RecordFields fields = new RecordFields();
        for (String word : text.split(" ", -1)) {
            String[] halves = word.split("=", 2);
            fields.values.put(halves[0], halves.length == 2 ? halves[1] : "");
        }
        return fields;
    }

    /** Adds a field, unless it is null. Its text must have no space. */
    RecordFields with(String name, @Nullable Object value) {
        if (value != null) {
            values.put(name, value.toString());
        }
        return this;
    }

    Optional<String> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    String text(String name) {
        return find(name).orElseThrow(() -> new IllegalArgumentException("it has no " + name));
    }

    int count(String name) {
        return Integer.parseInt(text(name));
    }

    @Override
    public String toString() {
        return values.entrySet().stream()
                .map(field -> field.getKey() + "=" + field.getValue())
                .collect(Collectors.joining(" "));
    }
}

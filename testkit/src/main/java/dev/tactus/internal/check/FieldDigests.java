package dev.tactus.internal.check;

import dev.tactus.game.Simulation;
import dev.tactus.internal.state.Fields;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Hashes each saved field of a game by itself. Fields whose names differ only in numbers count as one, so
 * {@code players[2].x} is part of {@code players[].x}. Not thread-safe.
 */
final class FieldDigests {
    private static final Pattern INDEX = Pattern.compile("\\[-?\\d+]");
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final int MAX_CACHED_NAMES = 100_000;

    private final ReplicaStates states = new ReplicaStates();
    private final Map<String, String> names = new HashMap<>();

    /**
     * One field in one state.
     *
     * @param isBlank whether it holds nothing but zero, false or empty text
     */
    record Digest(long hash, boolean isBlank) {
        Digest then(Digest next) {
            return new Digest(hash * 0x9E3779B97F4A7C15L + next.hash, isBlank && next.isBlank);
        }
    }

    /** The digest of each field by name, in the order in which the game saves them. */
    Map<String, Digest> of(Simulation simulation) {
        if (names.size() > MAX_CACHED_NAMES) {
            names.clear();
        }
        Map<String, Digest> digests = new LinkedHashMap<>();
        for (Fields.Field field : ReplicaStates.fields(simulation::save).list()) {
            digests.merge(
                    names.computeIfAbsent(field.path(), FieldDigests::withoutNumbers),
                    new Digest(states.digest(field::writeTo), field.isBlank()),
                    Digest::then);
        }
        return digests;
    }

    private static String withoutNumbers(String path) {
        return NUMBER.matcher(INDEX.matcher(path).replaceAll("[]")).replaceAll("#");
    }
}

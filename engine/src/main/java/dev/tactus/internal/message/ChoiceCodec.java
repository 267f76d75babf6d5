package dev.tactus.internal.message;

import dev.tactus.game.RenamedFrom;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One of several records and enum constants: its tag, and then a record's components. A tag follows from a name alone,
 * so stored bytes keep their meaning when a game adds, removes or reorders alternatives.
 */
final class ChoiceCodec implements ValueCodec {
    static final int TAG_BYTES = 2;

    /** The key is a record's class, or else a constant, which needs no codec. */
    private record Alternative(
            int tag, String name, Object key, @Nullable RecordCodec codec) {}

    private final List<Alternative> alternatives = new ArrayList<>();
    private final Map<Integer, Alternative> byTag = new HashMap<>();
    private final Map<Object, Alternative> byKey = new HashMap<>();

    void add(String name, AnnotatedElement declaration, Object key, @Nullable RecordCodec codec) {
        RenamedFrom renamed = declaration.getAnnotation(RenamedFrom.class);
        int hash = (renamed == null || renamed.value().length == 0 ? name : renamed.value()[0]).hashCode();
        Alternative added = new Alternative((hash ^ (hash >>> 16)) & 0xFFFF, name, key, codec);
        if (byKey.putIfAbsent(key, added) != null) {
            return;
        }
        Alternative other = byTag.put(added.tag, added);
        if (other != null) {
            throw new IllegalArgumentException("The messages " + other.name + " and " + name
                    + " have the same tag, which comes from their names. Rename the newer one");
        }
        alternatives.add(added);
    }

    boolean isEmpty() {
        return alternatives.isEmpty();
    }

    boolean hasTag(int tag) {
        return byTag.containsKey(tag);
    }

    @Override
    public void write(MessageOutput out, Object value, int depth) {
        Alternative chosen = Objects.requireNonNull(byKey.get(value instanceof Enum<?> ? value : value.getClass()));
        out.putFixed(chosen.tag, TAG_BYTES);
        if (chosen.codec != null) {
            chosen.codec.write(out, value, depth);
        }
    }

    @Override
    public Object read(MessageInput in, int depth) {
        Alternative chosen = byTag.get((int) in.getFixed(TAG_BYTES));
        if (chosen == null) {
            throw new IllegalArgumentException("it has an unknown tag");
        }
        return chosen.codec == null ? chosen.key : chosen.codec.read(in, depth);
    }

    @Override
    public Object random(RandomGenerator random, int depth) {
        Alternative chosen = alternatives.get(random.nextInt(alternatives.size()));
        return chosen.codec == null ? chosen.key : chosen.codec.random(random, depth);
    }

    @Override
    public Object blank(int depth) {
        Alternative first = alternatives.get(0);
        return first.codec == null ? first.key : first.codec.blank(depth);
    }
}

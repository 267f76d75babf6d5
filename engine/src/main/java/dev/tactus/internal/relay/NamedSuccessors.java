package dev.tactus.internal.relay;

import dev.tactus.internal.relaycodec.RegisterEncoder;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Those of a host's grants that stand. The relay gives its invite to no other successor.
 *
 * @param grantIds at most {@link #MAX}, in any order
 */
public record NamedSuccessors(List<Long> grantIds) {
    /** How many a message holds. */
    public static final int MAX = RegisterEncoder.successorsLength();

    /** Nobody. */
    public static final NamedSuccessors NONE = new NamedSuccessors(List.of());

    /** Sorts the ids, so that a change of rank is no news for the relay, and leaves out zeros. */
    public NamedSuccessors {
        grantIds = grantIds.stream().filter(id -> id != 0).sorted().toList();
        if (grantIds.size() > MAX) {
            throw new IllegalArgumentException("A host can name at most " + MAX + " successors.");
        }
    }

    /** Reads the field of a message. */
    public static NamedSuccessors decode(IntToLongFunction field) {
        return new NamedSuccessors(
                IntStream.range(0, MAX).mapToLong(field).boxed().toList());
    }

    /** Whether this grant stands. */
    public boolean contains(long grantId) {
        return grantIds.contains(grantId);
    }

    /** What a message's field has at this index. */
    long idAt(int index) {
        return index < grantIds.size() ? grantIds.get(index) : 0;
    }
}

package dev.tactus.internal.server.match;

import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** What a {@link MatchCore} learns from the simulation that follows its log: the hashes that clients compare with. */
public interface HashSource {
    /** Whether the match has its result, which the game may have given it. */
    boolean hasResult();

    /** Whether the match's last hash has been, or can now be, taken. */
    boolean hasLastHash();

    /** The payload of the next {@code HASH} event, valid until {@link #remove}, or null if there is none yet. */
    @Nullable
    DirectBuffer peek();

    /** Removes the hash that {@link #peek} returned. */
    void remove();
}

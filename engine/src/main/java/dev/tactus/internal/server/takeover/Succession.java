package dev.tactus.internal.server.takeover;

import dev.tactus.internal.wire.Fork;
import java.util.List;

/**
 * Which of a room's servers this one is.
 *
 * @param generation rises with each takeover, and is 0 on the server that opened the room. No two servers have the same
 * @param forks the hosts that a player's server has its match from, newest first. A cluster has none, since its servers
 *     all have one history
 */
public record Succession(long generation, List<Fork> forks) {
    /** That of a server whose match has one history. */
    public Succession(long generation) {
        this(generation, List.of());
    }

    /** Whether this server's bundles up to its takeover are those of another generation. */
    boolean follows(long other) {
        return forks.isEmpty() ? other < generation : other == forks.get(0).generation();
    }
}

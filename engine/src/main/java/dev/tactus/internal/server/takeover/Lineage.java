package dev.tactus.internal.server.takeover;

/**
 * Where a match's bundles began to come from this server.
 *
 * @param tick the last tick that an earlier server closed, or 0
 * @param position the position after that tick's bundle
 */
public record Lineage(Succession succession, long tick, long position) {
    /** That of a match in a room that has had no other server. */
    public static final Lineage NONE = new Lineage(new Succession(0), 0, 0);

    public long generation() {
        return succession.generation();
    }

    /** Whether the bundles that a client has from a generation, up to a position, are those of this server. */
    public boolean includes(long clientGeneration, long clientPosition) {
        return clientGeneration == generation() || (succession.follows(clientGeneration) && clientPosition <= position);
    }

    /** That of the room's next match. */
    public Lineage next() {
        return new Lineage(new Succession(generation()), 0, 0);
    }
}

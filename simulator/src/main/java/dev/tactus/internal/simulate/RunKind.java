package dev.tactus.internal.simulate;

import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/**
 * Who hosts the match of a run, and how its clients get there. It follows from the seed.
 *
 * <p>Every kind has the faults of links and clients. But {@link #MIGRATION} has no new matches, and only {@link
 * #SERVER} and {@link #INVITE} have a short {@code timeout.seat} and restarts from a file, in one run of five. Two
 * migration runs in three have an invite, and one cluster run in four stores its rooms. The kinds beyond {@link
 * #SERVER} have fewer players, and mostly lower tick rates.
 */
public enum RunKind {
    /** One server at a public address. */
    SERVER,
    /** One host behind a NAT, whose guests join by its invite code. */
    INVITE,
    /** A host with {@code migration.enabled}, on a LAN or with an invite code. */
    MIGRATION,
    /** Two to four servers of a cluster, with several rooms. */
    CLUSTER;

    private static final List<RunKind> BY_LAST_DIGIT =
            List.of(SERVER, SERVER, SERVER, SERVER, SERVER, SERVER, INVITE, MIGRATION, MIGRATION, CLUSTER);

    /** The kind of a seed's run. */
    public static RunKind of(long seed) {
        return BY_LAST_DIGIT.get(Math.floorMod(seed, BY_LAST_DIGIT.size()));
    }

    /** Of the seeds of this kind from {@code first} on, the one with this index. */
    public long seed(long first, long index) {
        long[] firstSeeds = LongStream.range(0, BY_LAST_DIGIT.size())
                .map(step -> first + step)
                .filter(seed -> of(seed) == this)
                .toArray();
        return firstSeeds[(int) (index % firstSeeds.length)] + index / firstSeeds.length * BY_LAST_DIGIT.size();
    }

    /** The name in a summary. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether a room can pass from one server to another. */
    boolean hasTakeovers() {
        return this == MIGRATION || this == CLUSTER;
    }
}

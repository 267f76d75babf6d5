package dev.tactus.match;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What a client found when it compared its state with the server's, to repair a desync. Immutable, and implemented only
 * by the engine.
 */
public interface DesyncReport {
    /** The last tick at which the two are known to have agreed. */
    long lastAgreeingTick();

    /** The first checked tick at which they differed. */
    long firstDifferingTick();

    /** The tick whose fields were compared, and from which the client has the server's state. */
    long comparedTick();

    /**
     * The first 100 differing fields, each like {@code players[2].x: 41 here, 40 on the server}.
     *
     * <p>The engine's own fields are under {@code engine}, as in {@code engine.random}. A name that is used again gets
     * a number, as in {@code x#2}. Floating-point values are compared by their bits. Only the first million fields are
     * compared, and an array counts as one. Texts are cut to 80 characters, and lines to 400.
     */
    List<String> differences();

    /** How many fields differ in all. */
    long differenceCount();

    /**
     * The report on disk, which for a state of up to 32 MiB is also a replay of the stretch. Empty if reports are off
     * or it could not be written.
     */
    Optional<Path> file();
}

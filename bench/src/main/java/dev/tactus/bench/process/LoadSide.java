package dev.tactus.bench.process;

import dev.tactus.bench.load.Cast;
import dev.tactus.bench.load.Load;
import dev.tactus.bench.load.Tally;
import dev.tactus.bench.rig.Cpu;

/** A load generator's process, which runs one {@link Load} after another. */
public interface LoadSide {
    /** Real clients of what is hosted. */
    record Clients(Hosting hosting, Cast cast) {}

    /** Bare sockets with this traffic. */
    record Floor(Cast cast, Shape down, Shape up) {}

    /** Begins to join Tactus. */
    void join(Clients clients);

    /** Begins to join the floor. */
    void joinFloor(Floor floor);

    /** As the load's. */
    int live();

    /** As the load's. */
    void mark();

    /** The processor time since the mark, or else since joining began. */
    Cpu cpu();

    /** As the load's. */
    void rest();

    /** As the load's. */
    Tally finish();

    /** Closes the load, if there is one. */
    void stop();
}

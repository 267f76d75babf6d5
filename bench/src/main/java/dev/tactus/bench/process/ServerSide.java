package dev.tactus.bench.process;

import dev.tactus.bench.rig.Cpu;
import dev.tactus.bench.rig.TickMeter;

/** The server's process, which runs one server after another. */
public interface ServerSide {
    /** A floor that sends each player this. */
    record Floor(Hosting hosting, Shape down) {}

    /**
     * What a server did since the mark.
     *
     * @param sent datagrams in each second
     * @param received likewise, for the floor alone
     */
    record Served(Cpu cpu, TickMeter.Reading ticks, double sent, double received) {
        /** The same, with no verdict on the tick rate. */
        public Served withoutRate() {
            return new Served(cpu, new TickMeter.Reading(ticks.latenessNs(), ticks.fanOutNs(), ""), sent, received);
        }
    }

    /** Starts Tactus, and returns its port. */
    int host(Hosting hosting);

    /** Starts the floor, and returns its port. */
    int hostFloor(Floor floor);

    /** Starts the measured time. */
    void mark();

    /** Reads the figures, or throws what ended the server. */
    Served served();

    /** Measures what the process holds, which stops it for a moment. */
    Footprint footprint();

    /** Closes the server, if there is one. */
    void stop();
}

package dev.tactus.bench.latency;

import dev.tactus.bench.rig.Cpu;
import dev.tactus.bench.rig.Crew;
import dev.tactus.bench.rig.Window;
import java.io.IOException;

/** A contender's server in this process. */
final class LocalEnd implements ServerEnd {
    private final Crew crew = new Crew(() -> false);
    private final Contender.Venue venue;
    private final Contender.Host host;
    private Cpu earlier = Cpu.ofProcess();
    private Cpu later = earlier;
    private boolean closed;

    LocalEnd(Contender.Venue venue, Trial trial) throws IOException {
        this.venue = venue;
        host = trial.contender().host(venue, trial.options(), trial.stamps(), trial.ticks(), crew);
    }

    @Override
    public Contender.Address address() {
        return new Contender.Address(venue.bind(), host.udpPort(), host.tcpPort());
    }

    @Override
    public void mark() {
        earlier = later;
        later = Cpu.ofProcess();
    }

    @Override
    public void check() {
        crew.check();
    }

    @Override
    public Served finish() throws IOException {
        close();
        check();
        return new Served(
                new Window(earlier.wallNs(), later.wallNs()),
                later.since(earlier).processPercent());
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            crew.stop();
            host.resources().close();
        }
    }
}

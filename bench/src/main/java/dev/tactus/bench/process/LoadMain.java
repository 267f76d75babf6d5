package dev.tactus.bench.process;

import static java.util.Objects.requireNonNull;

import dev.tactus.bench.load.Load;
import dev.tactus.bench.load.Swarm;
import dev.tactus.bench.load.Tally;
import dev.tactus.bench.rig.Cpu;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A load generator's process. */
public final class LoadMain implements LoadSide {
    private @Nullable Load load;
    private Cpu marked = Cpu.now();

    private LoadMain() {}

    /** Serves its parent, and exits when that has gone. */
    public static void main(String[] args) throws IOException {
        LoadMain side = new LoadMain();
        try {
            Calls.serve(LoadSide.class, side);
        } finally {
            side.stop();
        }
    }

    @Override
    public void join(Clients clients) {
        marked = Cpu.now();
        load = new Swarm<>(clients.hosting().game(), clients.cast());
    }

    @Override
    public void joinFloor(Floor floor) {
        marked = Cpu.now();
        load = new FloorClients(floor);
    }

    @Override
    public int live() {
        return requireNonNull(load).live();
    }

    @Override
    public void mark() {
        marked = Cpu.now();
        requireNonNull(load).mark();
    }

    @Override
    public Cpu cpu() {
        return Cpu.now().since(marked);
    }

    @Override
    public void rest() {
        requireNonNull(load).rest();
    }

    @Override
    public Tally finish() {
        return requireNonNull(load).finish();
    }

    @Override
    public void stop() {
        if (load != null) {
            load.close();
            load = null;
        }
    }
}

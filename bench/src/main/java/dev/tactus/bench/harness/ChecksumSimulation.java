package dev.tactus.bench.harness;

import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import org.agrona.DirectBuffer;

/** The smallest simulation that desyncs if an input is lost or moved: it folds every payload into one number. */
public final class ChecksumSimulation implements Simulation {
    private long sum;

    @Override
    public void step(Tick tick) {
        for (int i = 0; i < tick.eventCount(); i++) {
            DirectBuffer payload = tick.event(i).payload();
            for (int at = 0; at < payload.capacity(); at++) {
                sum = 31 * sum + payload.getByte(at) + tick.number();
            }
        }
    }

    @Override
    public void save(StateWriter out) {
        out.putLong("sum", sum);
    }

    @Override
    public void load(StateReader in) {
        sum = in.getLong("sum");
    }
}

package dev.tactus.scenario;

import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;

/** A game without state or rules. */
public final class EmptyWorld implements Simulation {
    @Override
    public void step(Tick tick) {}

    @Override
    public void save(StateWriter out) {}

    @Override
    public void load(StateReader in) {}
}

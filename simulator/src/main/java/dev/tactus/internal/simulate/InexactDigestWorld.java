package dev.tactus.internal.simulate;

import dev.tactus.game.Inexact;
import dev.tactus.game.Setup;
import dev.tactus.game.StateReader;
import dev.tactus.game.Tick;

/** The game of one match in four. Its digest also depends on a count that no save has, and that a load resets. */
final class InexactDigestWorld extends DigestWorld implements Inexact {
    private final int reloadInterval;
    private long ticksSinceLoad;

    private InexactDigestWorld(Setup setup) {
        super(setup);
        reloadInterval = 1 + Math.floorMod(setup.seed() >> 2, 100);
    }

    /** A world that is inexact or not, by the seed of its match. */
    static DigestWorld orExact(Setup setup) {
        return (setup.seed() & 3) == 0 ? new InexactDigestWorld(setup) : new DigestWorld(setup);
    }

    @Override
    public int reloadInterval() {
        return reloadInterval;
    }

    @Override
    public void step(Tick tick) {
        super.step(tick);
        digest = mix(digest, ticksSinceLoad++);
    }

    @Override
    public void load(StateReader in) {
        super.load(in);
        ticksSinceLoad = 0;
    }
}

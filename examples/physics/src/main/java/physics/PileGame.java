package physics;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;

/** The game's one command shoves a crate to the left or the right. */
public final class PileGame implements Game<Pile> {
    static byte[] shove(int crate, boolean right) {
        return new byte[] {(byte) crate, (byte) (right ? 1 : -1)};
    }

    @Override
    public String id() {
        return "pile";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public Pile create(Setup setup) {
        return new Pile(setup);
    }

    @Override
    public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
        return kind == Event.Kind.COMMAND
                && payload.capacity() == 2
                && payload.getByte(0) >= 0
                && payload.getByte(0) < Pile.CRATES
                && Math.abs(payload.getByte(1)) == 1;
    }

    @Override
    public byte[] sampleInput(int player, Event.Kind kind, Pile state, RandomGenerator random) {
        return kind == Event.Kind.COMMAND ? shove(random.nextInt(Pile.CRATES), random.nextBoolean()) : null;
    }
}

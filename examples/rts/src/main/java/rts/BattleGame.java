package rts;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Setup;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;

/** What a host, a player or the tactus command hands to the engine. */
public final class BattleGame implements Game<Battle> {
    @Override
    public String id() {
        return "rts";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public Battle create(Setup setup) {
        return new Battle(setup.random());
    }

    @Override
    public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
        return kind == Event.Kind.COMMAND ? Order.isValid(payload) : payload.capacity() == 0;
    }

    /** Sends up to 500 units towards the middle of the map, mostly to fight. Nothing is ever held. */
    @Override
    public byte[] sampleInput(int player, Event.Kind kind, Battle state, RandomGenerator random) {
        if (kind == Event.Kind.HELD) {
            return null;
        }
        int first = random.nextInt(Battle.ARMY_SIZE);
        int[] units = IntStream.range(first, Math.min(Battle.ARMY_SIZE, first + random.nextInt(1, 500)))
                .toArray();
        Order order = random.nextInt(4) > 0 ? Order.ATTACK : Order.of(random.nextInt(2));
        return order.command(random.nextInt(128, 384), random.nextInt(128, 384), units);
    }
}

package dev.tactus.arena;

import dev.tactus.game.Event;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;

/** Makes the input that a bot would send, for {@link ArenaGame#sampleInput}. */
final class BotInputSampler {
    private BotInputSampler() {}

    static byte[] input(int player, Event.Kind kind, Arena arena, RandomGenerator random) {
        BotScript script = new BotScript(random.nextLong(), 0);
        while (script.isCommand() != (kind == Event.Kind.COMMAND)) {
            script.take(null, player);
        }
        DirectBuffer payload = script.take(arena, player);
        byte[] bytes = new byte[payload.capacity()];
        payload.getBytes(0, bytes);
        return bytes;
    }
}

package dev.tactus.bench.micro;

import dev.tactus.arena.InputWriter;
import dev.tactus.internal.codec.EventType;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * One input of the bundle that every row uses.
 *
 * @param age as in a bundle, in units of 20 us
 */
record SampleInput(EventType type, short player, int age, DirectBuffer payload) {
    static final int COUNT = 16;

    /** An Arena input from each of 16 players, two walks to each chop, in no order of time within a tick of 60 Hz. */
    static SampleInput[] sixteen() {
        SplittableRandom random = new SplittableRandom(1);
        InputWriter writer = new InputWriter();
        SampleInput[] inputs = new SampleInput[COUNT];
        for (short player = 0; player < COUNT; player++) {
            boolean chops = player % 3 == 2;
            DirectBuffer payload =
                    chops ? writer.chop(random.nextInt(128), random.nextInt(128)) : writer.walk(1, player % 3);
            UnsafeBuffer copy = new UnsafeBuffer(new byte[payload.capacity()]);
            copy.putBytes(0, payload, 0, payload.capacity());
            inputs[player] =
                    new SampleInput(chops ? EventType.COMMAND : EventType.HELD, player, random.nextInt(833), copy);
        }
        return inputs;
    }
}

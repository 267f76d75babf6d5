package dev.tactus.internal.check;

import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.wire.EventReader;
import dev.tactus.internal.wire.EventWriter;
import java.util.Arrays;
import org.agrona.concurrent.UnsafeBuffer;

/** Counts or removes the held inputs and commands of a bundle. */
final class BundleInputs {
    private BundleInputs() {}

    static int count(byte[] bundle) {
        int count = 0;
        for (EventReader events = read(bundle); events.next(); ) {
            count += isInput(events) ? 1 : 0;
        }
        return count;
    }

    static byte[] without(byte[] bundle) {
        byte[] rest = new byte[bundle.length];
        EventWriter out = new EventWriter();
        out.begin(new UnsafeBuffer(rest));
        for (EventReader events = read(bundle); events.next(); ) {
            if (!isInput(events)) {
                out.add(
                        events.type(),
                        events.player(),
                        events.age(),
                        events.payload(),
                        0,
                        events.payload().capacity());
            }
        }
        return Arrays.copyOf(rest, out.finish());
    }

    private static EventReader read(byte[] bundle) {
        EventReader events = new EventReader();
        events.begin(new UnsafeBuffer(bundle));
        return events;
    }

    private static boolean isInput(EventReader event) {
        return event.type() == EventType.HELD || event.type() == EventType.COMMAND;
    }
}

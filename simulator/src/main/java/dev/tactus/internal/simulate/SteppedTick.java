package dev.tactus.internal.simulate;

import dev.tactus.game.Event;
import dev.tactus.game.Inexact;
import dev.tactus.game.Reason;
import dev.tactus.game.Tick;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A copy of what a peer has stepped, which can be checked later.
 *
 * @param before the {@link DigestWorld#digest} before the tick
 * @param digest the one after it
 */
record SteppedTick(
        int match,
        int generation,
        boolean isInexact,
        long number,
        long timeNs,
        long before,
        long digest,
        List<SteppedEvent> events,
        List<SteppedPlayer> players) {
    /** An event. Only one of kind {@code JOINED} has a name, and only one of kind {@code LEFT} a reason. */
    record SteppedEvent(
            Event.Kind kind,
            int player,
            long timeNs,
            DirectBuffer payload,
            String name,
            @Nullable Reason reason) {}

    /** A player who is present, and the serial number of their held input. */
    record SteppedPlayer(int player, boolean isConnected, int held) {}

    static SteppedTick of(DigestWorld state, Tick tick) {
        List<SteppedEvent> events = new ArrayList<>(tick.eventCount());
        for (Event event : tick.events()) {
            byte[] payload = new byte[event.payload().capacity()];
            event.payload().getBytes(0, payload);
            events.add(new SteppedEvent(
                    event.kind(),
                    event.player(),
                    event.timeNs(),
                    new UnsafeBuffer(payload),
                    event.kind() == Event.Kind.JOINED ? tick.name(event.player()) : "",
                    event.kind() == Event.Kind.LEFT ? event.reason() : null));
        }
        List<SteppedPlayer> players = new ArrayList<>(tick.playerCount());
        for (int i = 0; i < tick.playerCount(); i++) {
            int player = tick.player(i);
            DirectBuffer held = tick.held(player);
            players.add(new SteppedPlayer(
                    player,
                    tick.isConnected(player),
                    held.capacity() == 0 ? InputAudit.NONE : TaggedPayload.serial(held)));
        }
        return new SteppedTick(
                state.match,
                state.generation,
                state instanceof Inexact,
                tick.number(),
                tick.timeNs(),
                state.digestBefore,
                state.digest,
                events,
                players);
    }
}

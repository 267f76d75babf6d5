package dev.tactus.internal.replica;

import dev.tactus.game.Dice;
import dev.tactus.game.Event;
import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.game.Tick;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Sizes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** One tick as the game sees it. The events are kept from tick to tick and refilled. */
final class TickView implements Tick {
    final List<Object> effects = new ArrayList<>();

    /** Which of the effects were emitted at once. */
    final BitSet atOnce = new BitSet();

    /** Whether the game has asked this tick when an event happened. */
    boolean timesRead;

    private final List<EventView> events = new ArrayList<>();
    private final Cursor cursor = new Cursor();
    private final Iterable<Event> iterable = cursor::rewind;
    private final EngineState state;
    private int count;
    private int rate;
    private long timeNs;
    private long lengthNs;

    TickView(EngineState state) {
        this.state = state;
    }

    /** Moves the state on to the next tick, which has no events yet. */
    void advance() {
        long startNs = state.timeNs();
        state.advance();
        rate = state.tickRate();
        timeNs = state.timeNs();
        lengthNs = timeNs - startNs;
        count = 0;
        effects.clear();
        atOnce.clear();
        timesRead = false;
    }

    void add(Event.Kind kind, int player, int age, DirectBuffer payload, @Nullable Reason reason) {
        if (count == events.size()) {
            events.add(new EventView());
        }
        EventView event = events.get(count++);
        event.kind = kind;
        event.player = player;
        event.timeNs = Math.max(0, timeNs - age * Protocol.AGE_UNIT_NS);
        event.payload.wrap(payload);
        event.reason = reason;
    }

    @Override
    public long number() {
        return state.tick();
    }

    @Override
    public int rate() {
        return rate;
    }

    @Override
    public long lengthNs() {
        return lengthNs;
    }

    @Override
    public long timeNs() {
        return timeNs;
    }

    @Override
    public int eventCount() {
        return count;
    }

    @Override
    public Event event(int index) {
        return events.get(Objects.checkIndex(index, count));
    }

    @Override
    public Iterable<Event> events() {
        return iterable;
    }

    @Override
    public int playerCount() {
        return state.roster().presentCount();
    }

    @Override
    public int player(int index) {
        return state.roster().presentAt(Objects.checkIndex(index, playerCount()));
    }

    @Override
    public boolean isPresent(int player) {
        return state.roster().isPresent(player);
    }

    @Override
    public String name(int player) {
        return state.roster().name(player);
    }

    @Override
    public DirectBuffer held(int player) {
        return state.roster().held(player);
    }

    @Override
    public Dice random() {
        return state.random;
    }

    @Override
    public void emit(Object effect) {
        requireStepping("emit");
        if (effects.size() == Limits.EFFECTS_PER_TICK) {
            throw new IllegalArgumentException("A tick can emit at most " + Limits.EFFECTS_PER_TICK + " effects");
        }
        effects.add(Objects.requireNonNull(effect));
    }

    @Override
    public void emitAtOnce(Object effect) {
        emit(effect);
        atOnce.set(effects.size() - 1);
    }

    @Override
    public void end(byte[] result) {
        requireStepping("end");
        state.finish(Sizes.copy("A result", result, Limits.RESULT_BYTES));
    }

    private void requireStepping(String method) {
        if (!state.random.unlocked) {
            throw new IllegalStateException("Tick." + method + " can be called only inside Simulation.step");
        }
    }

    private final class Cursor implements Iterator<Event> {
        private int next;

        Iterator<Event> rewind() {
            next = 0;
            return this;
        }

        @Override
        public boolean hasNext() {
            return next < count;
        }

        @Override
        public Event next() {
            if (next >= count) {
                throw new NoSuchElementException();
            }
            return events.get(next++);
        }
    }

    private final class EventView implements Event {
        final UnsafeBuffer payload = new UnsafeBuffer(new byte[0]);
        Kind kind = Kind.COMMAND;
        int player;
        long timeNs;

        @Nullable
        Reason reason;

        @Override
        public Kind kind() {
            return kind;
        }

        @Override
        public int player() {
            return player;
        }

        @Override
        public long timeNs() {
            timesRead = true;
            return timeNs;
        }

        @Override
        public DirectBuffer payload() {
            return payload;
        }

        @Override
        public Reason reason() {
            if (reason == null) {
                throw new IllegalStateException("Only a LEFT event has a reason, and this is " + kind);
            }
            return reason;
        }
    }
}

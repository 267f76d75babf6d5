package dev.tactus.internal.replica;

import dev.tactus.game.Dice;
import dev.tactus.game.Event;
import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.game.Tick;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Sizes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** One tick as the game sees it. Its events are packed into numbers that point into the bundle. */
@SuppressWarnings("EnumOrdinal") // The numbers never leave this object.
final class TickView implements Tick {
    private static final Event.Kind[] KINDS = Event.Kind.values();
    private static final Reason[] REASONS = Reason.values();

    // Each event is so many numbers, at these offsets.
    private static final int WIDTH = 4;
    private static final int KIND = 0;
    private static final int PLAYER = 1;
    private static final int AGE = 2;
    private static final int PAYLOAD = 3;

    /** The high half of a number has a reason beside the kind, and a length beside the payload's offset. */
    private static final int HALF = 16;

    private static final int LOW_HALF = 0xFFFF;

    final List<Object> effects = new ArrayList<>();

    /** Which of the effects were emitted at once. */
    final BitSet atOnce = new BitSet();

    /** Whether the game has asked this tick when an event happened. */
    boolean timesRead;

    private final EventView view = new EventView();
    private final UnsafeBuffer bundle = new UnsafeBuffer(new byte[0]);
    private final Cursor cursor = new Cursor();
    private final Iterable<Event> iterable = cursor::rewind;
    private final EngineState state;
    private int[] events = new int[16 * WIDTH];
    private int count;
    private int rate;
    private long timeNs;
    private long lengthNs;

    TickView(EngineState state) {
        this.state = state;
    }

    /** Moves the state on to the next tick, which has none of its bundle's events yet. */
    void advance(DirectBuffer bytes) {
        bundle.wrap(bytes);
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

    /** Adds an event whose payload is empty, or a part of the bundle. */
    void add(Event.Kind kind, int player, int age, DirectBuffer payload, @Nullable Reason reason) {
        int at = count++ * WIDTH;
        if (at == events.length) {
            events = Arrays.copyOf(events, 2 * at);
        }
        int offset = payload.capacity() == 0 ? 0 : (int) (payload.addressOffset() - bundle.addressOffset());
        events[at + KIND] = kind.ordinal() | (reason == null ? 0 : reason.ordinal() << HALF);
        events[at + PLAYER] = player;
        events[at + AGE] = age;
        events[at + PAYLOAD] = offset | payload.capacity() << HALF;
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
        view.at = Objects.checkIndex(index, count) * WIDTH;
        return view;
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
    public boolean isConnected(int player) {
        return state.roster().isConnected(player);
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
            return event(next++);
        }
    }

    private final class EventView implements Event {
        private final UnsafeBuffer payload = new UnsafeBuffer(new byte[0]);
        private int at;

        @Override
        public Kind kind() {
            return KINDS[events[at + KIND] & LOW_HALF];
        }

        @Override
        public int player() {
            return events[at + PLAYER];
        }

        @Override
        public long timeNs() {
            timesRead = true;
            return Math.max(0, timeNs - events[at + AGE] * Protocol.AGE_UNIT_NS);
        }

        @Override
        public DirectBuffer payload() {
            payload.wrap(bundle, events[at + PAYLOAD] & LOW_HALF, events[at + PAYLOAD] >>> HALF);
            return payload;
        }

        @Override
        public Reason reason() {
            if (kind() != Kind.LEFT) {
                throw new IllegalStateException("Only a LEFT event has a reason, and this is " + kind());
            }
            return REASONS[events[at + KIND] >>> HALF];
        }
    }
}

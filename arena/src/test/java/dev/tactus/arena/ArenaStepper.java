package dev.tactus.arena;

import dev.tactus.game.Dice;
import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.game.Setup;
import dev.tactus.game.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Steps one Arena through events that a test writes, for rules that need no network. */
final class ArenaStepper implements Tick {
    static final DirectBuffer EMPTY = new UnsafeBuffer(new byte[0]);
    private static final long SECOND_NS = 1_000_000_000L;

    final InputWriter inputs = new InputWriter();
    final List<Object> effects = new ArrayList<>();
    final Arena arena;

    private final List<Event> events = new ArrayList<>();
    private int rate;
    private long rateSinceTick;
    private long rateSinceNs;
    private Dice dice;
    private long number;

    ArenaStepper(long seed, int rate, byte[] parameters) {
        this.rate = rate;
        dice = new SeededDice(new SplittableRandom(seed));
        arena = ArenaGame.INSTANCE.create(new FixedSetup(seed, new UnsafeBuffer(parameters), 1024, dice));
    }

    ArenaStepper(long seed, int rate) {
        this(seed, rate, new byte[0]);
    }

    /**
     * Reseeds the random generator. A real snapshot carries the engine's generator, but {@link Arena#save} does not.
     */
    void reseed(long seed) {
        dice = new SeededDice(new SplittableRandom(seed));
    }

    ArenaStepper add(Event.Kind kind, int player, DirectBuffer payload) {
        byte[] copy = new byte[payload.capacity()];
        payload.getBytes(0, copy);
        events.add(new FixedEvent(kind, player, 0, new UnsafeBuffer(copy), Reason.GOODBYE));
        return this;
    }

    ArenaStepper add(Event.Kind kind, int player) {
        return add(kind, player, EMPTY);
    }

    ArenaStepper walk(int player, int dx, int dy) {
        return add(Event.Kind.HELD, player, inputs.walk(dx, dy));
    }

    ArenaStepper chop(int player, int column, int row) {
        return add(Event.Kind.COMMAND, player, inputs.chop(column, row));
    }

    ArenaStepper step(int ticks) {
        for (int i = 0; i < ticks; i++) {
            number++;
            arena.step(this);
            events.clear();
        }
        return this;
    }

    /** Joins a player at the centre of a tile, by editing a save. */
    ArenaStepper place(int player, int column, int row) {
        add(Event.Kind.JOINED, player).step(1);
        SavedArenaFields save = SavedArenaFields.saved(arena);
        save.values.put("players[" + player + "].x", TileMap.centreX(TileMap.index(column, row)));
        save.values.put("players[" + player + "].y", TileMap.centreY(TileMap.index(column, row)));
        arena.load(save);
        return this;
    }

    @Override
    public long number() {
        return number;
    }

    @Override
    public int rate() {
        return rate;
    }

    @Override
    public long lengthNs() {
        return timeNs() - timeNsOf(number - 1);
    }

    @Override
    public long timeNs() {
        return timeNsOf(number);
    }

    /** Changes the rate from the next tick on, as the engine does. */
    ArenaStepper setRate(int value) {
        rateSinceNs = timeNs();
        rateSinceTick = number;
        rate = value;
        return this;
    }

    private long timeNsOf(long tick) {
        return rateSinceNs + (tick - rateSinceTick) * SECOND_NS / rate;
    }

    @Override
    public int eventCount() {
        return events.size();
    }

    @Override
    public Event event(int index) {
        return events.get(index);
    }

    @Override
    public Iterable<Event> events() {
        return events;
    }

    @Override
    public int playerCount() {
        throw new UnsupportedOperationException();
    }

    @Override
    public int player(int index) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean isConnected(int player) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean isPresent(int player) {
        throw new UnsupportedOperationException();
    }

    @Override
    public String name(int player) {
        return "player " + player;
    }

    @Override
    public DirectBuffer held(int player) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Dice random() {
        return dice;
    }

    @Override
    public void emit(Object effect) {
        effects.add(effect);
    }

    @Override
    public void emitAtOnce(Object effect) {
        emit(effect);
    }

    @Override
    public void end(byte[] result) {
        throw new UnsupportedOperationException();
    }

    private record FixedSetup(long seed, DirectBuffer parameters, int maxSeats, Dice random) implements Setup {}

    private record FixedEvent(Kind kind, int player, long timeNs, DirectBuffer payload, Reason reason)
            implements Event {}

    private record SeededDice(SplittableRandom random) implements Dice {
        @Override
        public long nextLong() {
            return random.nextLong();
        }

        @Override
        public int nextInt(int bound) {
            return random.nextInt(bound);
        }

        @Override
        public double nextDouble() {
            throw new UnsupportedOperationException("Arena uses integers only");
        }

        @Override
        public boolean nextBoolean() {
            return random.nextBoolean();
        }
    }
}

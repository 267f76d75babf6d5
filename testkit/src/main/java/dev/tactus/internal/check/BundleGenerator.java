package dev.tactus.internal.check;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Reason;
import dev.tactus.game.Simulation;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.JoinedEncoder;
import dev.tactus.internal.codec.LeftEncoder;
import dev.tactus.internal.replica.EngineState;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.sample.Sampler;
import dev.tactus.internal.wire.EventWriter;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Reasons;
import dev.tactus.internal.wire.TickMath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Makes up the bundles of a match. Players give inputs, go silent, lose their link, leave, return and are forgotten, and the host pauses:
 * all far more often than in real play.
 *
 * @param <S> the game's state
 */
final class BundleGenerator<S extends Simulation> implements BundleSource<S> {
    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
    private record Entry(EventType type, int player, int age, byte[] payload) {}

    private static final byte[] NOTHING = {};
    private static final List<Reason> REASONS = List.of(Reason.GOODBYE, Reason.TIMEOUT, Reason.KICKED);
    private static final int MAX_INPUTS_OF_A_KIND = 8;

    // Each is a chance in one tick.
    private static final double JOIN = 1.0 / 20;
    private static final double FORGET = 1.0 / 40;
    private static final double LEAVE = 1.0 / 400;
    private static final double CLEAR = 1.0 / 200;
    private static final double PAUSE = 1.0 / 400;
    private static final double DISCONNECT = 1.0 / 300;
    private static final double RECONNECT = 1.0 / 30;

    private final List<Entry> entries = new ArrayList<>();
    private final ExpandableArrayBuffer buffer = new ExpandableArrayBuffer();
    private final EventWriter events = new EventWriter();
    private final CheckPlan plan;
    private final Sampler<S> sampler;
    private final SplittableRandom random;
    private final SplittableRandom outages;
    private long inputs;
    private int age;

    BundleGenerator(Game<S> game, CheckPlan plan, long seed) {
        this.plan = plan;
        random = new SplittableRandom(seed);
        outages = new SplittableRandom(~seed);
        sampler = new Sampler<>(game, random.nextLong());
    }

    @Override
    public long inputs() {
        return inputs;
    }

    @Override
    public Optional<String> warning() {
        return sampler.warning();
    }

    @Override
    public byte[] next(Replica<S> replica) {
        entries.clear();
        EngineState state = replica.state();
        for (int player = 0; player < plan.players(); player++) {
            age = (int) (TickMath.spanNs(1, plan.tickRate()) / Protocol.AGE_UNIT_NS);
            if (state.roster().isPresent(player)) {
                changeLink(player, state.roster().isConnected(player));
                play(player, replica.simulation());
            } else if (chance(state.tick() == 0 ? 0.75 : JOIN)) {
                join(player, state.roster().lastInput(player));
            } else if (state.roster().isKnown(player) && chance(FORGET)) {
                add(EventType.FORGOTTEN, player, NOTHING);
            }
        }
        if (state.isPaused() || chance(PAUSE)) {
            entries.add(new Entry(state.isPaused() ? EventType.RESUMED : EventType.PAUSED, Event.SERVER, 0, NOTHING));
        }
        entries.sort(Comparator.comparingInt(Entry::age).reversed());
        return encode(entries);
    }

    private byte[] encode(List<Entry> bundle) {
        events.begin(buffer);
        for (Entry entry : bundle) {
            events.add(entry.type, entry.player, entry.age, new UnsafeBuffer(entry.payload), 0, entry.payload.length);
        }
        return written(events.finish());
    }

    /** A player whose link is down still gives inputs here, since those of an outage can come before its end. */
    private void changeLink(int player, boolean connected) {
        if (outages.nextDouble() < (connected ? DISCONNECT : RECONNECT)) {
            entries.add(new Entry(connected ? EventType.DISCONNECTED : EventType.RECONNECTED, player, age, NOTHING));
        }
    }

    private void play(int player, S state) {
        int held = count(Sampler.HELD_PER_SECOND);
        int commands = count(Sampler.COMMANDS_PER_SECOND);
        for (int left = held + commands; left > 0; left--) {
            boolean isHeld = random.nextInt(left) < held;
            held -= isHeld ? 1 : 0;
            byte[] payload = sampler.input(player, isHeld ? Event.Kind.HELD : Event.Kind.COMMAND, state);
            if (payload != null) {
                add(isHeld ? EventType.HELD : EventType.COMMAND, player, payload.clone());
                inputs++;
            }
        }
        if (chance(CLEAR)) {
            add(EventType.CLEARED, player, NOTHING);
        } else if (chance(LEAVE)) {
            Reason reason = REASONS.get(random.nextInt(REASONS.size()));
            LeftEncoder left = new LeftEncoder().wrap(buffer, 0).reason(Reasons.encode(reason));
            add(EventType.LEFT, player, written(left.limit()));
        }
    }

    private void join(int player, long lastInput) {
        byte[] data = sampler.joinData();
        JoinedEncoder joined = new JoinedEncoder()
                .wrap(buffer, 0)
                .lastInput(lastInput)
                .name("Player " + (player + 1))
                .putJoinData(data, 0, data.length);
        add(EventType.JOINED, player, written(joined.limit()));
    }

    /**
     * How many inputs fall into this tick. It is sometimes several, so that a key is pressed and released in one tick.
     */
    private int count(double perSecond) {
        int count = 0;
        while (count < MAX_INPUTS_OF_A_KIND && chance(perSecond / (perSecond + plan.tickRate()))) {
            count++;
        }
        return count;
    }

    /**
     * Gives the event an age no greater than that of the player's previous one, so that sorting by age keeps their
     * order.
     */
    private void add(EventType type, int player, byte[] payload) {
        age = random.nextInt(age + 1);
        entries.add(new Entry(type, player, age, payload));
    }

    private boolean chance(double share) {
        return random.nextDouble() < share;
    }

    private byte[] written(int length) {
        return Arrays.copyOf(buffer.byteArray(), length);
    }
}

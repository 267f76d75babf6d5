package dev.tactus.internal.replica;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Event;
import dev.tactus.game.Event.Kind;
import dev.tactus.game.Limits;
import dev.tactus.game.Reason;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.HashDecoder;
import dev.tactus.internal.codec.JoinedDecoder;
import dev.tactus.internal.codec.LeftDecoder;
import dev.tactus.internal.codec.TickRateDecoder;
import dev.tactus.internal.wire.EventReader;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Reasons;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Checks a bundle, applies it to the engine's state, and lays out the events that the game is to see. */
final class BundleReader {
    private static final int VERSION = JoinedDecoder.SCHEMA_VERSION;
    private static final long DIGEST_MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;
    private static final DirectBuffer NOTHING = new UnsafeBuffer(new byte[0]);

    private final EventReader events = new EventReader();
    private final JoinedDecoder joined = new JoinedDecoder();
    private final LeftDecoder left = new LeftDecoder();
    private final HashDecoder hash = new HashDecoder();
    private final TickRateDecoder tickRate = new TickRateDecoder();
    private final DirectBuffer payload = events.payload();
    private final UnsafeBuffer joinData = new UnsafeBuffer(new byte[0]);
    private final EngineState state;
    private final Roster roster;
    private final TickView tick;
    private boolean over;

    /** A digest of the types and senders of the last bundle's events, without the server's hashes. */
    long eventDigest;

    /** A digest of the ages of those events. */
    long ageDigest;

    BundleReader(EngineState state, TickView tick) {
        this.state = state;
        this.roster = state.roster();
        this.tick = tick;
    }

    /** Reads exactly one bundle. After a {@link MalformedException} the state is of no more use. */
    void read(DirectBuffer buffer, BundleListener listener) {
        over = state.isFinished();
        tick.advance(buffer);
        eventDigest = 0;
        ageDigest = 0;
        try {
            events.begin(buffer);
            while (events.next()) {
                EventType type = events.type();
                int player = events.player();
                int age = events.age();
                if (type != EventType.HASH) {
                    eventDigest = (eventDigest + (player << 8 | type.value())) * DIGEST_MULTIPLIER;
                    ageDigest = (ageDigest + age) * DIGEST_MULTIPLIER;
                }
                if (player == Event.SERVER) {
                    onServerEvent(type, age, listener);
                } else {
                    onPlayerEvent(type, player, age, listener);
                }
            }
        } catch (IndexOutOfBoundsException e) {
            // The payload of one of the engine's events ends before its fields do.
            throw new MalformedException("a bundle that is cut short");
        }
    }

    private void onPlayerEvent(EventType type, int player, int age, BundleListener listener) {
        switch (type) {
            case HELD -> {
                roster.hold(player, payload);
                tick.add(Kind.HELD, player, age, payload, null);
                listener.onInput(player, roster.number(player, over), !over);
            }
            case COMMAND -> {
                tick.add(Kind.COMMAND, player, age, payload, null);
                listener.onInput(player, roster.number(player, over), !over);
            }
            case REFUSED -> listener.onInput(player, roster.number(player, true), false);
            case CLEARED -> {
                roster.clear(player);
                tick.add(Kind.CLEARED, player, age, NOTHING, null);
                listener.onCleared(player);
            }
            case DISCONNECTED, RECONNECTED -> roster.setConnected(player, type == EventType.RECONNECTED);
            case JOINED -> onJoined(player, age);
            case LEFT -> {
                Reason reason = Reasons.decode(
                        left.wrap(payload, 0, LeftDecoder.BLOCK_LENGTH, VERSION).reason());
                roster.leave(player);
                tick.add(Kind.LEFT, player, age, NOTHING, reason);
                listener.onLeft(player);
                listener.onCleared(player);
            }
            case FORGOTTEN -> {
                roster.forget(player);
                tick.add(Kind.FORGOTTEN, player, age, NOTHING, null);
                listener.onForgotten(player);
            }
            default -> throw new MalformedException("an unknown event");
        }
    }

    private void onJoined(int player, int age) {
        joined.wrap(payload, 0, JoinedDecoder.BLOCK_LENGTH, VERSION);
        long lastInput = joined.lastInput();
        roster.join(player, joined.name(), lastInput);
        int available = payload.capacity() - joined.limit() - JoinedDecoder.joinDataHeaderLength();
        require(joined.joinDataLength() == available && available <= Limits.JOIN_DATA_BYTES, "bad join data");
        joined.wrapJoinData(joinData);
        tick.add(Kind.JOINED, player, age, joinData, null);
    }

    private void onServerEvent(EventType type, int age, BundleListener listener) {
        switch (type) {
            case COMMAND -> tick.add(Kind.COMMAND, Event.SERVER, age, payload, null);
            case HASH -> {
                hash.wrap(payload, 0, HashDecoder.BLOCK_LENGTH, VERSION);
                require(hash.tick() < state.tick(), "a hash of a tick to come");
                listener.onServerHash(hash.tick(), hash.hash());
            }
            case PAUSED, RESUMED -> {
                state.pause(type == EventType.PAUSED);
                tick.add(type == EventType.PAUSED ? Kind.PAUSED : Kind.RESUMED, Event.SERVER, age, NOTHING, null);
            }
            case TICK_RATE ->
                state.changeRate(tickRate.wrap(payload, 0, TickRateDecoder.BLOCK_LENGTH, VERSION)
                        .tickRate());
            case END -> {
                byte[] result = new byte[payload.capacity()];
                payload.getBytes(0, result);
                state.finish(result);
            }
            case CLOSED -> state.close();
            default -> throw new MalformedException("an unknown event");
        }
    }
}

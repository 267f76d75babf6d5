package dev.tactus.internal.replica;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Inexact;
import dev.tactus.game.Simulation;
import dev.tactus.internal.state.BinaryReader;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.wire.MalformedException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The save that an {@link Inexact} game loaded last, and the bundles since. Whoever loads that save and steps those
 * bundles has the game's present state, with its hidden part. docs/internals/files.md describes the bytes.
 */
final class Checkpoint {
    /**
     * A checkpoint as another replica encoded it.
     *
     * @param digest the hash of all that the game saves after the last bundle
     */
    @SuppressWarnings("ArrayRecordComponent") // These are never compared.
    record Decoded(long digest, byte[] engine, byte[] game, List<byte[]> bundles) {}

    /** The game reloads early once its bundles take this much. All peers have the same bundles, so they agree on it. */
    private static final int MAX_BUNDLE_BYTES = 1 << 20;

    private static final int MAX_STATE_BYTES = Integer.MAX_VALUE - 16;
    private static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

    private final ExpandableArrayBuffer bundles = new ExpandableArrayBuffer();
    private final int interval;
    private final BinaryReader reader;
    private StateBytes engine = new StateBytes(0, MAX_STATE_BYTES);
    private StateBytes game = new StateBytes(0, MAX_STATE_BYTES);
    private int bundleBytes;
    private int ticks;

    Checkpoint(Inexact simulation, int version) {
        interval = simulation.reloadInterval();
        if (interval < 1 || interval > Inexact.MAX_RELOAD_INTERVAL) {
            throw new IllegalArgumentException(
                    "reloadInterval() must be from 1 to " + Inexact.MAX_RELOAD_INTERVAL + ", not " + interval);
        }
        reader = new BinaryReader(game.array(), 0, version);
    }

    /** Reads what {@link #encode} wrote, or throws {@link MalformedException}. */
    static Decoded decode(byte[] bytes) {
        require(bytes.length >= Long.BYTES, "a checkpoint that is cut short");
        UnsafeBuffer in = new UnsafeBuffer(bytes);
        List<byte[]> parts = new ArrayList<>();
        for (int at = Long.BYTES; at < bytes.length; ) {
            require(parts.size() < 2 + Inexact.MAX_RELOAD_INTERVAL, "a checkpoint with too many ticks");
            require(bytes.length - at >= Integer.BYTES, "a checkpoint that is cut short");
            int length = in.getInt(at, ORDER);
            at += Integer.BYTES;
            require(length >= 0 && length <= bytes.length - at, "a checkpoint that is cut short");
            parts.add(Arrays.copyOfRange(bytes, at, at + length));
            at += length;
        }
        require(parts.size() >= 2, "a checkpoint that is cut short");
        return new Decoded(in.getLong(0, ORDER), parts.get(0), parts.get(1), parts.subList(2, parts.size()));
    }

    /** How many bundles have been added since the last load. */
    int ticks() {
        return ticks;
    }

    /** Whether the game is to reload before its next step. */
    boolean isFull() {
        return ticks >= interval || bundleBytes >= MAX_BUNDLE_BYTES;
    }

    /** Saves a state, has the game load that save, and starts again from there. */
    void reload(EngineState state, Simulation simulation) {
        engine.reset(MAX_STATE_BYTES);
        state.save(engine);
        game.reset(MAX_STATE_BYTES);
        simulation.save(game);
        loadGame(simulation);
    }

    /** Has the game load another replica's save, and starts again from there. */
    void adopt(Decoded other, Simulation simulation) {
        engine = StateBytes.of(other.engine());
        game = StateBytes.of(other.game());
        loadGame(simulation);
    }

    void add(DirectBuffer bundle) {
        bundles.putInt(bundleBytes, bundle.capacity(), ORDER);
        bundles.putBytes(bundleBytes + Integer.BYTES, bundle, 0, bundle.capacity());
        bundleBytes += Integer.BYTES + bundle.capacity();
        ticks++;
    }

    /** The bytes from which another replica can be rebuilt. They share nothing with this checkpoint. */
    byte[] encode(long digest) {
        long size = (long) Long.BYTES + 2 * Integer.BYTES + engine.size() + game.size() + bundleBytes;
        StateBytes out = new StateBytes((int) Math.min(size, MAX_STATE_BYTES), MAX_STATE_BYTES);
        out.putLong("digest", digest);
        for (StateBytes part : List.of(engine, game)) {
            out.putInt("length", part.size());
            out.putBytes("state", part.array(), 0, part.size());
        }
        out.putBytes("bundles", bundles.byteArray(), 0, bundleBytes);
        return out.array();
    }

    private void loadGame(Simulation simulation) {
        bundleBytes = 0;
        ticks = 0;
        reader.reset(game);
        simulation.load(reader);
        reader.finish();
    }
}

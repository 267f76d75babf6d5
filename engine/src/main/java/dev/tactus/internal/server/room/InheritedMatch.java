package dev.tactus.internal.server.room;

import dev.tactus.game.Simulation;
import dev.tactus.internal.file.Generation;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.replica.BundleListener;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.log.BundleLog;
import dev.tactus.internal.server.log.SeatAssignment;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.storage.MatchStart;
import dev.tactus.internal.server.storage.WorldFactory;
import dev.tactus.internal.server.takeover.SeatImage;
import dev.tactus.internal.server.takeover.Takeover;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * An earlier server's match, stepped as far as that server's listener has heard.
 *
 * @param position the position of the next bundle to step
 * @param <S> the game's state
 */
record InheritedMatch<S extends Simulation>(Takeover takeover, MatchStart<S> start, long position) {
    /** Loads the snapshot and steps it, on the caller's thread. It throws what the game does. */
    static <S extends Simulation> InheritedMatch<S> load(Takeover takeover, WorldFactory<S> worlds) {
        Replica<S> replica = worlds.loadSnapshot(takeover.header(), takeover.snapshot());
        long position = readBundles(
                takeover,
                takeover.snapshotPosition(),
                () -> replica.state().tick() < takeover.reportedTick(),
                bundle -> replica.step(bundle, BundleListener.NONE));
        Map<Integer, SeatKey> keys = new HashMap<>();
        keyedSeats(takeover)
                .filter(seat -> replica.state().roster().isKnown(seat.player()))
                .forEach(seat -> keys.put(
                        seat.player(),
                        new SeatKey(
                                seat.fingerprint(),
                                seat.local(),
                                seat.throwaway(),
                                replica.state().tick())));
        return new InheritedMatch<>(
                takeover, new MatchStart<>(takeover.header(), Generation.NONE, replica, keys), position);
    }

    /** A log of the bundles that have been stepped, with space for the rest. */
    BundleLog newLog(int capacity) {
        return BundleLog.after(
                Math.max(capacity, takeover.bundles().length + capacity / 2),
                takeover.firstPosition(),
                new UnsafeBuffer(takeover.bundles(), 0, (int) (position - takeover.firstPosition())));
    }

    /** Gives a new core the bundles that have not been stepped, and has it go on after them. */
    void handTo(MatchCore core) {
        Map<Integer, SeatAssignment> keys = new HashMap<>();
        keyedSeats(takeover)
                .forEach(seat -> keys.put(
                        seat.player(),
                        new SeatAssignment(seat.player(), seat.fingerprint(), seat.local(), seat.throwaway())));
        readBundles(
                takeover,
                position,
                () -> true,
                bundle -> core.adopt(bundle, player -> Optional.ofNullable(keys.get(player))));
        core.log().commit(core.log().appendPosition());
        core.succeed(
                takeover.succession(),
                takeover.members().terms(),
                start.replica().state().isClosed());
        takeover.hostCommands().forEach(command -> core.offerCommand(new UnsafeBuffer(command), 0));
    }

    private static Stream<SeatImage> keyedSeats(Takeover takeover) {
        return takeover.members().seats().stream()
                .filter(seat -> !seat.fingerprint().isEmpty() && !seat.replacesAnother());
    }

    /** Returns the position after the last bundle that it has read. */
    private static long readBundles(
            Takeover takeover, long from, BooleanSupplier wantsMore, Consumer<DirectBuffer> taker) {
        StreamBuffer stream = StreamBuffer.of(takeover.bundles(), takeover.bundles().length);
        RecordReader records = new RecordReader(Protocol.BUNDLE_BYTES);
        long offset = from - takeover.firstPosition();
        while (offset < stream.end() && wantsMore.getAsBoolean()) {
            DirectBuffer bundle = records.peek(stream, offset);
            if (bundle == null) {
                throw new MalformedException("a log that is cut short");
            }
            offset += StreamBuffer.HEADER_BYTES + bundle.capacity();
            taker.accept(bundle);
        }
        return takeover.firstPosition() + offset;
    }
}

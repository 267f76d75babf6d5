package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.MatchFile;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.state.StoredState;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.internal.wire.Protocol;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.DirectBuffer;

/**
 * The first keyframe of a replay and the bundles after it, in memory, so that other JVMs can be given them.
 *
 * @param firstTick the tick of the keyframe
 * @param version the version of the game that saved it
 */
@SuppressWarnings("ArrayRecordComponent") // These are never compared.
public record ReplayInputs(
        long firstTick, int version, byte[] values, byte[] layout, byte[] checkpoint, List<byte[]> bundles)
        implements Serializable {
    private static final long MAX_BUNDLE_BYTES = 256 << 20;

    /**
     * The plan that plays a replay, or as much of it as the limits allow.
     *
     * @param players how many take part in the made-up ticks, by which a prediction runs ahead
     * @throws UncheckedIOException with a message that names the file and why it cannot be used
     */
    public static CheckPlan plan(Path path, Game<?> game, int maxTicks, int players) {
        try (MatchFile file = MatchFile.open(path)) {
            file.header().requireLoadable(game);
            long first = file.firstTick();
            StoredState state = file.state(first);
            ReplayInputs inputs = new ReplayInputs(
                    first,
                    file.header().gameVersion(),
                    bytesOf(state.values()),
                    bytesOf(state.layout()),
                    file.header().hasRulesOf(game) ? file.checkpoint(first) : new byte[0],
                    readBundles(file, Math.min(maxTicks, file.lastTick() - first)));
            MatchTerms terms = file.header().terms();
            return new CheckPlan(
                    terms.seed(),
                    inputs.bundles.size(),
                    Math.min(players, terms.maxSeats()),
                    terms.tickRate(),
                    terms.maxSeats(),
                    copy(terms.parameters()),
                    inputs);
        } catch (MalformedException e) {
            throw Disk.failure("load", path, BadFileException.damaged(MalformedException.describe(e)));
        } catch (IOException e) {
            throw Disk.failure("load", path, e);
        }
    }

    /** The match before the first bundle. One that was recorded from its start is made anew, by today's rules. */
    <S extends Simulation> Replica<S> begin(Game<S> game, MatchTerms terms) {
        if (firstTick == 0) {
            return new Replica<>(game, terms, 0);
        }
        StoredState state = new StoredState(StateBytes.of(values), StateBytes.of(layout));
        return Replica.load(game, terms, state.reader(version, length -> true), checkpoint);
    }

    /** The bundles, from the first. */
    <S extends Simulation> BundleSource<S> play() {
        return new BundleSource<>() {
            private int played;
            private long inputs;

            @Override
            public boolean hasNext() {
                return played < bundles.size();
            }

            @Override
            public byte[] next(Replica<S> replica) {
                byte[] bundle = bundles.get(played++);
                inputs += BundleInputs.count(bundle);
                return bundle;
            }

            @Override
            public long inputs() {
                return inputs;
            }
        };
    }

    private static List<byte[]> readBundles(MatchFile file, long count) throws IOException {
        if (count == 0) {
            throw new BadFileException("it has no ticks to take inputs from. Name a replay");
        }
        List<byte[]> bundles = new ArrayList<>();
        RecordReader reader = new RecordReader(Protocol.BUNDLE_BYTES);
        for (long bytes = 0; bundles.size() < count && bytes < MAX_BUNDLE_BYTES; ) {
            StreamBuffer run = file.bundles(file.firstTick() + 1 + bundles.size()).stream();
            for (DirectBuffer next = reader.peek(run);
                    next != null && bundles.size() < count;
                    next = reader.peek(run)) {
                byte[] bundle = copy(next);
                // Throws for a damaged bundle now, and not in a step, where it would pass for the game's fault.
                BundleInputs.count(bundle);
                bundles.add(bundle);
                bytes += bundle.length;
                reader.release(run);
            }
        }
        return bundles;
    }

    private static byte[] copy(DirectBuffer buffer) {
        byte[] bytes = new byte[buffer.capacity()];
        buffer.getBytes(0, bytes);
        return bytes;
    }

    private static byte[] bytesOf(StateBytes state) {
        return Arrays.copyOf(state.array(), state.size());
    }
}

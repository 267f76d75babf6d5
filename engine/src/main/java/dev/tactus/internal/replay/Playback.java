package dev.tactus.internal.replay;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.MatchFile;
import dev.tactus.internal.replica.BundleListener;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.FieldReader;
import dev.tactus.internal.state.LayoutMismatchException;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.ClientListener;
import dev.tactus.match.Replay;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Steps a replica through a file.
 *
 * @param <S> the game's state
 */
public final class Playback<S extends Simulation> implements Replay<S>, BundleListener {
    /**
     * The server's hash of a tick comes later than the tick. At most this many of the replica's own hashes wait for it.
     */
    private static final int MAX_UNCHECKED = 65_536;

    private static final long AGREED = -1;

    private final NavigableMap<Long, Long> unchecked = new TreeMap<>();
    private final RecordReader reader = new RecordReader(Protocol.BUNDLE_BYTES);
    private final Path path;
    private final MatchFile file;
    private final Game<S> game;
    private final ClientListener<S> listener;
    private Replica<S> replica;
    private @Nullable StreamBuffer run;
    private long differingTick = AGREED;
    private boolean broken;

    private Playback(Path path, MatchFile file, Game<S> game, ClientListener<S> listener) throws IOException {
        this.path = path;
        this.file = file;
        this.game = game;
        this.listener = listener;
        if (file.lastTick() > file.firstTick()) {
            file.header().requirePlayable(game);
        } else {
            file.header().requireLoadable(game);
        }
        replica = load(file.firstTick());
    }

    /**
     * Opens a file at its first tick.
     *
     * @throws UncheckedIOException with a message that names the file and why it cannot be used
     */
    public static <S extends Simulation> Playback<S> open(Path path, Game<S> game, ClientListener<S> listener) {
        try {
            return of(path, MatchFile.open(path), game, listener);
        } catch (IOException e) {
            throw Disk.failure("load", path, e);
        }
    }

    /** Plays a file that is open, and closes it if that fails. */
    public static <S extends Simulation> Playback<S> of(
            Path path, MatchFile file, Game<S> game, ClientListener<S> listener) throws IOException {
        try {
            return new Playback<>(path, file, game, listener);
        } catch (Throwable e) {
            file.close();
            throw e;
        }
    }

    /** The file's index. */
    public MatchFile file() {
        return file;
    }

    /** The state with the engine's part. */
    public Replica<S> replica() {
        return replica;
    }

    @Override
    public long firstTick() {
        return file.firstTick();
    }

    @Override
    public long lastTick() {
        return file.lastTick();
    }

    @Override
    public boolean isComplete() {
        return file.isComplete();
    }

    @Override
    public long tick() {
        return replica.state().tick();
    }

    @Override
    public int tickRate() {
        return replica.state().tickRate();
    }

    @Override
    public S state() {
        return replica.simulation();
    }

    @Override
    public String name(int player) {
        return replica.state().roster().name(player);
    }

    @Override
    public long hash() {
        return replica.hash();
    }

    @Override
    public boolean step() {
        if (broken) {
            throw new IllegalStateException("The last step failed, so seek first");
        }
        if (tick() >= lastTick()) {
            return false;
        }
        advance(true);
        return true;
    }

    @Override
    public void seek(long tick) {
        if (tick < firstTick() || tick > lastTick()) {
            throw new IllegalArgumentException(
                    path + " has the ticks from " + firstTick() + " to " + lastTick() + ", and not " + tick);
        }
        long keyframe = file.keyframeAt(tick);
        if (broken || tick < tick() || keyframe > tick()) {
            try {
                replica = load(keyframe);
            } catch (IOException e) {
                throw Disk.failure("read", path, e);
            }
            run = null;
            unchecked.clear();
            broken = false;
        }
        while (tick() < tick) {
            advance(false);
        }
        listener.onLoad(replica.simulation());
    }

    @Override
    public void close() {
        file.close();
    }

    /**
     * A match that was resumed lacks the hashes of the ticks just before, so one without a counterpart is no desync.
     */
    @Override
    public void onServerHash(long tick, long hash) {
        Long own = unchecked.get(tick);
        unchecked.headMap(tick, true).clear();
        if (own != null && own != hash && differingTick == AGREED) {
            differingTick = tick;
        }
    }

    private Replica<S> load(long keyframe) throws IOException {
        try {
            FieldReader in = file.state(keyframe).reader(file.header().gameVersion(), length -> true);
            byte[] checkpoint = file.header().hasRulesOf(game) ? file.checkpoint(keyframe) : new byte[0];
            Replica<S> loaded = Replica.load(game, file.header().terms(), in, checkpoint);
            MalformedException.require(loaded.state().tick() == keyframe, "a keyframe of another tick");
            return loaded;
        } catch (MalformedException e) {
            throw BadFileException.damaged(MalformedException.describe(e));
        } catch (LayoutMismatchException e) {
            throw new IOException(Texts.message(String.valueOf(e.getMessage())), e);
        } catch (RuntimeException e) {
            throw new IOException("the game cannot read its state: " + Texts.message(e.toString()), e);
        }
    }

    private void advance(boolean heard) {
        broken = true;
        boolean stepped;
        try {
            stepped = replica.step(nextBundle(), this);
        } catch (MalformedException e) {
            throw Disk.failure("read", path, BadFileException.damaged(MalformedException.describe(e)));
        } catch (IOException e) {
            throw Disk.failure("read", path, e);
        }
        broken = false;
        long tick = tick();
        boolean checked = replica.isChecked();
        long hash = checked ? replica.hash() : 0;
        if (checked && unchecked.size() < MAX_UNCHECKED) {
            unchecked.put(tick, hash);
        }
        if (heard && stepped) {
            listener.onTick(replica.simulation(), replica.tick());
            listener.onAdvance(replica.simulation(), tick);
            replica.effects().forEach(effect -> listener.onEffect(effect, tick));
        }
        if (heard && checked) {
            listener.onHash(tick, hash);
        }
        if (differingTick != AGREED) {
            long differing = differingTick;
            differingTick = AGREED;
            listener.onDesync(differing);
        }
        if (heard && replica.state().isClosed()) {
            listener.onEnd(replica.state().result());
        }
    }

    private DirectBuffer nextBundle() throws IOException {
        StreamBuffer stream = run;
        if (stream == null || stream.start() == stream.end()) {
            MatchFile.Bundles bundles = file.bundles(tick() + 1);
            stream = bundles.stream();
            run = stream;
            for (long skipped = bundles.firstTick(); skipped <= tick(); skipped++) {
                take(stream);
            }
        }
        return take(stream);
    }

    private DirectBuffer take(StreamBuffer stream) {
        DirectBuffer bundle = Objects.requireNonNull(reader.peek(stream));
        reader.release(stream);
        return bundle;
    }
}

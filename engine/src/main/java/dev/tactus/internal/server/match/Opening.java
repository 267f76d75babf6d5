package dev.tactus.internal.server.match;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.MatchFile;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.replay.Playback;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.wire.Terms;
import dev.tactus.match.ClientListener;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalLong;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What a match starts from: a seed, or a state from a file. Either way it has a new epoch.
 *
 * @param world tells this match's files from those of others, across loads
 * @param loaded the state, if it came from a file
 * @param keys the fingerprints of that state's seats, by player
 * @param replayBytes how much of the file to keep to go on recording in it, or -1 unless it is a replay loaded at its end
 */
public record Opening<S extends Simulation>(
        long world, Terms terms, long tick, @Nullable Replica<S> loaded, Map<Integer, SeatKey> keys, long replayBytes) {

    /** The file is sound, but there is nothing to go on with. */
    public static final class EndedException extends UncheckedIOException {
        private static final long serialVersionUID = 1;

        EndedException(Path path, BadFileException cause) {
            super(Disk.failure("load", path, cause).getMessage(), cause);
        }
    }

    public static <S extends Simulation> Opening<S> fresh(
            Context context, byte[] parameters, int maxSeats, int tickRate) {
        long seed = context.get(Settings.SEED).orElseGet(context::randomLong);
        Terms terms = terms(context, seed, tickRate, maxSeats, new UnsafeBuffer(parameters));
        return new Opening<>(terms.epoch(), terms, context.origin().tick(), null, Map.of(), -1);
    }

    /** Loads a save, or a replay at a tick. Without one it takes the last, or the one before that if the game threw in it. */
    public static <S extends Simulation> Opening<S> load(
            Context context, Game<S> game, Path path, OptionalLong wanted) {
        ClientListener<S> strict = new ClientListener<>() {
            @Override
            public void onDesync(long tick) {
                throw refusal(path, "this game does not arrive at its hash for tick " + tick);
            }
        };
        try (Playback<S> playback = Playback.open(path, game, strict)) {
            MatchFile file = playback.file();
            long tick = wanted.orElse(Math.max(file.firstTick(), file.lastTick() - (file.isFailed() ? 1 : 0)));
            playback.seek(tick);
            Replica<S> replica = playback.replica();
            Terms saved = file.header().terms();
            if (replica.state().isFinished()) {
                throw new EndedException(path, new BadFileException("its match has ended by tick " + tick));
            }
            if (context.get(Settings.MAX_PLAYERS) > saved.maxSeats()) {
                throw refusal(
                        path,
                        "its world has " + saved.maxSeats() + " seats, and max-players is "
                                + context.get(Settings.MAX_PLAYERS));
            }
            Terms terms =
                    terms(context, saved.seed(), replica.state().tickRate(), saved.maxSeats(), saved.parameters());
            replica.checkEvery(terms.hashInterval());
            Map<Integer, SeatKey> keys = file.keysAt(tick);
            keys.keySet().removeIf(player -> !replica.state().roster().isKnown(player));
            boolean continuable = file.kind() == FileKind.REPLAY
                    && tick == file.lastTick()
                    && saved.hashInterval() == terms.hashInterval()
                    && file.header().gameVersion() == game.version()
                    && file.header().contentHash() == game.contentHash();
            return new Opening<>(
                    file.header().world(), terms, tick, replica, keys, continuable ? file.wholeBytes() : -1);
        }
    }

    public Replica<S> replica(Game<S> game) {
        return loaded == null ? new Replica<>(game, terms, tick) : loaded;
    }

    private static UncheckedIOException refusal(Path path, String why) {
        return Disk.failure("load", path, new BadFileException(why));
    }

    private static Terms terms(Context context, long seed, int tickRate, int maxSeats, DirectBuffer parameters) {
        return new Terms(
                context.randomLong() | 1,
                seed,
                tickRate,
                context.get(Settings.HASH_INTERVAL),
                maxSeats,
                context.nanos(Settings.INPUT_DELAY),
                context.nanos(Settings.TIMEOUT_SEAT),
                context.nanos(Settings.TIMEOUT_HELD),
                parameters);
    }
}

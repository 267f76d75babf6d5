package dev.tactus.internal.server.storage;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.Generation;
import dev.tactus.internal.file.MatchFile;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.replay.Playback;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.LayoutMismatchException;
import dev.tactus.internal.state.StoredState;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.ClientListener;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.LongSupplier;
import org.agrona.DirectBuffer;

/**
 * Makes new worlds, loads stored ones, and fits those to the server's settings. It calls the game, so it never runs on
 * the network thread.
 *
 * @param <S> the game's state
 */
@ThreadSafe
public final class WorldFactory<S extends Simulation> {
    private final Game<S> game;
    private final Settings settings;
    private final LongSupplier random;
    private final long firstTick;

    /** New worlds begin after {@code firstTick}. */
    public WorldFactory(Game<S> game, Settings settings, LongSupplier random, long firstTick) {
        this.game = game;
        this.settings = settings;
        this.random = random;
        this.firstTick = firstTick;
    }

    long randomId() {
        return random.getAsLong() | 1;
    }

    int gameVersion() {
        return game.version();
    }

    /** The seats of a room's first world. */
    public int configuredSeats() {
        return Math.max(settings.get(Settings.MAX_PLAYERS), settings.get(Settings.MAX_SEATS));
    }

    /** A new world. */
    public MatchStart<S> create(DirectBuffer parameters, int maxSeats, int tickRate, Generation generation) {
        long seed = settings.get(Settings.SEED).orElseGet(random::getAsLong);
        MatchTerms terms = terms(seed, tickRate, maxSeats, parameters);
        return new MatchStart<>(
                MatchHeader.of(terms.epoch(), game, terms),
                generation,
                new Replica<>(game, terms, firstTick),
                Map.of());
    }

    /** An earlier server's match, under its terms. It throws unless this game has the same rules. */
    public Replica<S> loadSnapshot(MatchHeader header, byte[] snapshot) {
        MalformedException.require(
                header.gameId().equals(game.id()) && header.hasRulesOf(game), "a match of another game");
        return Replica.load(game, header.terms(), snapshot);
    }

    /** The state after a tick of a file, just as it was stored. It closes the file. */
    MatchStart<S> load(Path path, MatchFile file, long tick) throws IOException {
        ClientListener<S> strict = new ClientListener<>() {
            @Override
            public void onDesync(long differing) {
                throw Disk.failure(
                        "load",
                        path,
                        new BadFileException("this game does not arrive at its hash for tick " + differing));
            }
        };
        try (Playback<S> playback = Playback.of(path, file, game, strict)) {
            playback.seek(tick);
            Replica<S> replica = playback.replica();
            Map<Integer, SeatKey> keys = file.keysAt(tick);
            keys.keySet().removeIf(player -> !replica.state().roster().isKnown(player));
            return new MatchStart<>(file.header(), file.generation(), replica, keys);
        }
    }

    /**
     * A stored world under this server's settings. A tick rate or a number of seats that the user has set takes effect.
     */
    MatchStart<S> resume(MatchStart<S> stored, Generation generation) throws IOException {
        MatchTerms saved = stored.terms();
        int tickRate = settings.isSet(Settings.TICK_RATE)
                ? settings.get(Settings.TICK_RATE)
                : stored.replica().state().tickRate();
        int seats = settings.isSet(Settings.MAX_SEATS)
                ? configuredSeats()
                : Math.max(saved.maxSeats(), settings.get(Settings.MAX_PLAYERS));
        MatchTerms terms = terms(saved.seed(), tickRate, seats, saved.parameters());
        Replica<S> replica = seats == saved.maxSeats() ? stored.replica() : changeSeats(stored.replica(), saved, terms);
        if (tickRate != replica.state().tickRate()) {
            replica.state().changeRate(tickRate);
            replica.reload();
        }
        replica.checkEvery(terms.hashInterval());
        return new MatchStart<>(
                MatchHeader.of(stored.header().world(), game, terms), generation, replica, stored.keys());
    }

    /**
     * Only an array with one value for each seat may grow. In a longer one, such as a table, the values would shift.
     */
    private Replica<S> changeSeats(Replica<S> old, MatchTerms from, MatchTerms to) throws IOException {
        String cannot = "its world has " + from.maxSeats() + " seats, and cannot change to the " + to.maxSeats()
                + " that max-seats and max-players ask for: ";
        for (int player = to.maxSeats(); player < from.maxSeats(); player++) {
            if (old.state().roster().isKnown(player)) {
                throw new BadFileException(cannot + "it remembers player " + player);
            }
        }
        StoredState state = store(old);
        Replica<S> changed;
        try {
            changed = Replica.load(game, to, state.reader(game.version(), length -> length == from.maxSeats()));
        } catch (RuntimeException e) {
            String why = e instanceof LayoutMismatchException mismatch ? mismatch.difference() : e.toString();
            throw new IOException(cannot + Texts.message(why), e);
        }
        if (to.maxSeats() > from.maxSeats()
                && sizeOf(changed) == state.values().size()
                && sizeOf(new Replica<>(game, to, 0)) > sizeOf(new Replica<>(game, from, 0))) {
            throw new BadFileException(cannot + "load() brings back the old number of seats");
        }
        return changed;
    }

    private int sizeOf(Replica<S> replica) {
        return store(replica).values().size();
    }

    private StoredState store(Replica<S> replica) {
        StoredState state = new StoredState(64 * 1024, 1 << 30);
        replica.save(state);
        return state;
    }

    private MatchTerms terms(long seed, int tickRate, int maxSeats, DirectBuffer parameters) {
        return new MatchTerms(
                randomId(),
                seed,
                tickRate,
                settings.get(Settings.HASH_INTERVAL),
                maxSeats,
                settings.get(Settings.INPUT_DELAY).toNanos(),
                settings.get(Settings.TIMEOUT_SEAT).toNanos(),
                settings.get(Settings.TIMEOUT_HELD).toNanos(),
                parameters);
    }
}

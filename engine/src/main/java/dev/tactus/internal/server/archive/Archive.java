package dev.tactus.internal.server.archive;

import dev.tactus.config.Settings;
import dev.tactus.game.Simulation;
import dev.tactus.internal.file.Clerk;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.replay.Recorder;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.match.Chronicle;
import dev.tactus.internal.server.match.Opening;
import dev.tactus.internal.server.match.ServerCopy;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A room's files. The network thread decides which tick to save, the copy's thread copies the state, and a clerk packs
 * and writes it.
 *
 * @param <S> the game's state
 */
public final class Archive<S extends Simulation> {
    /** One save. Of one that the host asked for, the host also hears why it was not made. */
    private record Job(Path file, boolean asked) {}

    private static final System.Logger LOG = System.getLogger(Archive.class.getName());

    /** Each holds a copy of the world. */
    private static final int MAX_UNDER_WAY = 8;

    private static final long NO_WORLD = 0;

    private final Queue<Consumer<ServerListener<S>>> news = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable StateBytes> spare = new AtomicReference<>();
    private final AtomicInteger underWay = new AtomicInteger();
    private final Context context;
    private final Room room;
    private final RoomFiles files;
    private final Supplier<ServerCopy<S>> copy;
    private final FileClaims claims;
    private final Clerk saves;
    private final Clerk replays;
    private final Optional<Path> saveFile;
    private final long intervalNs;

    /** The world that may replace what the save file holds. Any other sets that aside first. */
    private volatile long saveFileWorld = NO_WORLD;

    private long dueNs;
    private long savedTick = -1;

    public Archive(Context context, Room room, RoomFiles files, Supplier<ServerCopy<S>> copy) {
        this.files = files;
        this.context = context;
        this.room = room;
        this.copy = copy;
        claims = new FileClaims(context, files);
        saves = new Clerk(context.platform().slowWork());
        replays = new Clerk(context.platform().slowWork());
        saveFile = files.save();
        intervalNs = context.nanos(Settings.SAVE_INTERVAL);
    }

    /** The chronicle of the room's first match. It throws if a file is in the way or cannot be written. */
    public Chronicle first(Opening<S> opening) {
        MatchHeader header = MatchHeader.of(opening.world(), context.game(), opening.terms());
        try {
            if (saveFile.isPresent() && !claims.claimSave(saveFile.get(), opening)) {
                saveFileWorld = opening.world();
            }
            Optional<Recorder> recorder = files.replay().map(file -> record(file, header, opening.replayBytes()));
            return new Chronicle(context, header, opening.keys(), recorder.orElse(null), this::onResult);
        } catch (UncheckedIOException | OutOfMemoryError e) {
            claims.release();
            throw e;
        }
    }

    /** The chronicle of a later match, whose replay gets a file of its own. */
    public Chronicle next(Opening<S> opening) {
        MatchHeader header = MatchHeader.of(opening.world(), context.game(), opening.terms());
        Optional<Recorder> recorder = files.replay().map(file -> recordAnew(file, header));
        savedTick = -1;
        dueNs = 0;
        return new Chronicle(context, header, opening.keys(), recorder.orElse(null), this::onResult);
    }

    /** For any thread. */
    public Optional<Path> saveFile() {
        return saveFile;
    }

    /** Saves the last closed tick, whatever the host does next. */
    public void request(Path file) {
        if (underWay.get() < MAX_UNDER_WAY) {
            start(new Job(file, true));
        } else {
            onError(Disk.failure("save to", file, new IOException(MAX_UNDER_WAY + " other saves are waiting")));
        }
    }

    /** Starts the automatic save, once it is due and no other is under way. */
    public void sweep(long tick, long nowNs) {
        if (nowNs >= dueNs && saveFile.isPresent() && underWay.get() == 0) {
            dueNs = nowNs + intervalNs;
            if (tick != savedTick) {
                savedTick = tick;
                start(new Job(saveFile.get(), false));
            }
        }
    }

    /** Writes the last save and finishes every file, on the copy's thread or once the platform has closed. */
    public void close(ServerListener<S> listener) {
        try {
            ServerCopy<S> last = copy.get();
            Replica<S> replica = last.finish();
            saves.drain();
            if (replica != null && saveFile.isPresent()) {
                underWay.incrementAndGet();
                save(replica, last.chronicle(), new Job(saveFile.get(), false));
            }
        } finally {
            saves.drain();
            replays.drain();
            claims.release();
        }
        deliver(listener);
    }

    public void onError(UncheckedIOException error) {
        LOG.log(Level.WARNING, error.getMessage());
        announce(listener -> listener.onFileError(room, error));
    }

    private Recorder record(Path configured, MatchHeader header, long replayBytes) {
        Path file = claims.replayFile(configured);
        if (!files.main()) {
            claims.lock(configured);
            if (!claims.continues(file, replayBytes)) {
                return recordAnew(configured, header);
            }
        }
        return new Recorder(
                replays, file, claims.openReplay(file, header, replayBytes), this::checkReplays, this::onError);
    }

    private Recorder recordAnew(Path configured, MatchHeader header) {
        return Recorder.toFreeName(replays, configured, header, this::checkReplays, this::onError);
    }

    private void checkReplays() throws IOException {
        files.checkReplays(context.get(Settings.ROOM_MAX_DISK));
    }

    /** A room that loads its save unasked would undo the result with it. The clerk keeps this behind earlier saves. */
    private void onResult() {
        if (!files.main()) {
            saveFile.ifPresent(file -> saves.execute(() -> setAside(file)));
        }
    }

    private void setAside(Path file) {
        if (!Files.exists(file)) {
            return;
        }
        boolean forGood = true;
        try {
            files.checkSetAside(context.get(Settings.ROOM_MAX_DISK));
        } catch (IOException e) {
            forGood = false;
            onError(Disk.failure("keep", file, e));
        }
        try {
            Disk.vacate(file, forGood);
        } catch (IOException e) {
            onError(Disk.failure("set aside", file, e));
        }
    }

    private void start(Job job) {
        underWay.incrementAndGet();
        ServerCopy<S> current = copy.get();
        current.visit(
                (replica, position) -> save(replica, current.chronicle(), job),
                () -> skip(job, "the match has failed"));
    }

    /** A match that has ended or failed could not be loaded, so it is not saved. */
    private void save(Replica<?> replica, Chronicle chronicle, Job job) {
        if (replica.state().isFinished()) {
            skip(job, "the match has ended");
            return;
        }
        int limit = context.get(Settings.SNAPSHOT_MAX_SIZE);
        StateBytes reused = spare.getAndSet(null);
        StateBytes bytes = reused == null ? new StateBytes(64 * 1024, limit) : reused;
        bytes.reset(limit);
        try {
            replica.save(bytes);
        } catch (StateBytes.TooLargeException | OutOfMemoryError e) {
            skip(new Job(job.file(), true), "the world is larger than snapshot.max-size or than memory");
            return;
        } catch (RuntimeException | Error e) {
            skip(job, "the match has failed");
            throw e;
        }
        long tick = replica.state().tick();
        Map<Integer, SeatKey> keys = chronicle.keys();
        MatchHeader first = chronicle.header();
        MatchHeader header = MatchHeader.of(
                first.world(), context.game(), first.terms().at(replica.state().tickRate()));
        saves.execute(() -> {
            write(job.file(), header, tick, out -> {
                out.seats(keys);
                out.keyframe(tick, bytes.array(), bytes.size());
                out.end(tick, "");
            });
            spare.set(bytes);
            underWay.decrementAndGet();
        });
    }

    private void skip(Job job, String why) {
        if (job.asked()) {
            onError(Disk.failure("save to", job.file(), new IOException(why)));
        }
        underWay.decrementAndGet();
    }

    private void write(Path file, MatchHeader header, long tick, MatchWriter.Content content) {
        try {
            claims.checkApart(file);
            boolean own = saveFile.isPresent() && Disk.isSame(file, saveFile.get());
            boolean setAside = own && saveFileWorld != header.world();
            if (setAside) {
                files.checkSetAside(context.get(Settings.ROOM_MAX_DISK));
            }
            MatchWriter.save(file, header, setAside, content);
            if (own) {
                saveFileWorld = header.world();
            }
            announce(listener -> listener.onSave(room, tick, file));
        } catch (IOException e) {
            onError(Disk.failure("save to", file, e));
        } catch (OutOfMemoryError e) {
            onError(Disk.failure("save to", file, new IOException("there is not enough memory", e)));
        }
    }

    private void announce(Consumer<ServerListener<S>> item) {
        news.add(item);
        context.mailbox().post(nowNs -> copy.get().tell(this::deliver));
    }

    private void deliver(ServerListener<S> listener) {
        for (Consumer<ServerListener<S>> item = news.poll(); item != null; item = news.poll()) {
            item.accept(listener);
        }
    }
}

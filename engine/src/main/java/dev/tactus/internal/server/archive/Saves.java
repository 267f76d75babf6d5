package dev.tactus.internal.server.archive;

import dev.tactus.config.Settings;
import dev.tactus.internal.file.Clerk;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.match.Chronicle;
import dev.tactus.internal.server.match.Opening;
import dev.tactus.internal.server.match.ServerCopy;
import dev.tactus.internal.state.StateBytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A room's saves. The network thread decides which tick to save, the copy's thread copies the state, and a clerk packs
 * and writes it.
 */
final class Saves {
    /** One save. Of one that the host asked for, the host also hears why it was not made. */
    private record Job(Path file, boolean asked) {}

    /** Each holds a copy of the world. */
    private static final int MAX_UNDER_WAY = 8;

    private static final long NO_WORLD = 0;

    private final AtomicReference<@Nullable StateBytes> spare = new AtomicReference<>();
    private final AtomicInteger underWay = new AtomicInteger();
    private final Context context;
    private final RoomFiles files;
    private final FileClaims claims;
    private final ObjLongConsumer<Path> onSave;
    private final Consumer<UncheckedIOException> onError;
    private final Clerk clerk;
    private final Optional<Path> saveFile;
    private final long intervalNs;

    /** The world that may replace what the save file holds. Any other sets that aside first. */
    private volatile long saveFileWorld = NO_WORLD;

    private long dueNs;
    private long savedTick = -1;

    Saves(
            Context context,
            RoomFiles files,
            FileClaims claims,
            ObjLongConsumer<Path> onSave,
            Consumer<UncheckedIOException> onError) {
        this.context = context;
        this.files = files;
        this.claims = claims;
        this.onSave = onSave;
        this.onError = onError;
        clerk = new Clerk(context.platform().slowWork());
        saveFile = files.save();
        intervalNs = context.nanos(Settings.SAVE_INTERVAL);
    }

    /** Takes the save file for the room's first match, or throws. */
    void claim(Opening<?> opening) {
        if (saveFile.isPresent() && !claims.claimSave(saveFile.get(), opening)) {
            saveFileWorld = opening.world();
        }
    }

    /** A new match is saved at its start. */
    void onNextMatch() {
        savedTick = -1;
        dueNs = 0;
    }

    void request(ServerCopy<?> copy, Path file) {
        if (underWay.get() < MAX_UNDER_WAY) {
            start(copy, new Job(file, true));
        } else {
            onError.accept(Disk.failure("save to", file, new IOException(MAX_UNDER_WAY + " other saves are waiting")));
        }
    }

    /** Starts the automatic save, once it is due and no other is under way. */
    void sweep(ServerCopy<?> copy, long tick, long nowNs) {
        if (nowNs >= dueNs && saveFile.isPresent() && underWay.get() == 0) {
            dueNs = nowNs + intervalNs;
            if (tick != savedTick) {
                savedTick = tick;
                start(copy, new Job(saveFile.get(), false));
            }
        }
    }

    /** Saves the state with which the room closes. Earlier saves are written first, which frees their copies. */
    void saveLast(Replica<?> replica, Chronicle chronicle) {
        drain();
        if (saveFile.isPresent()) {
            underWay.incrementAndGet();
            save(replica, chronicle, new Job(saveFile.get(), false));
        }
    }

    /** Writes what is waiting, on the caller's thread. */
    void drain() {
        clerk.drain();
    }

    /** A room that loads its save unasked would undo the result with it. The clerk keeps this behind earlier saves. */
    void onResult() {
        if (!files.main()) {
            saveFile.ifPresent(file -> clerk.execute(() -> setAside(file)));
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
            onError.accept(Disk.failure("keep", file, e));
        }
        try {
            Disk.vacate(file, forGood);
        } catch (IOException e) {
            onError.accept(Disk.failure("set aside", file, e));
        }
    }

    private void start(ServerCopy<?> copy, Job job) {
        underWay.incrementAndGet();
        copy.visit(
                (replica, position) -> save(replica, copy.chronicle(), job), () -> skip(job, "the match has failed"));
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
        clerk.execute(() -> {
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
            onError.accept(Disk.failure("save to", job.file(), new IOException(why)));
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
            onSave.accept(file, tick);
        } catch (IOException e) {
            onError.accept(Disk.failure("save to", file, e));
        } catch (OutOfMemoryError e) {
            onError.accept(Disk.failure("save to", file, new IOException("there is not enough memory", e)));
        }
    }
}

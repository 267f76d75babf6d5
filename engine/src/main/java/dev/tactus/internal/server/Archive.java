package dev.tactus.internal.server;

import dev.tactus.config.Settings;
import dev.tactus.game.Simulation;
import dev.tactus.internal.file.Clerk;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.replay.Recorder;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A room's files. The network thread decides when to save, the copy's thread copies the state, and a clerk packs and
 * writes it. One save is under way at a time, so one buffer serves them all.
 *
 * @param <S> the game's state
 */
final class Archive<S extends Simulation> {
    private static final System.Logger LOG = System.getLogger(Archive.class.getName());
    private static final int MAX_WANTED = 64;

    private final Queue<Consumer<ServerListener<S>>> news = new ConcurrentLinkedQueue<>();
    private final Set<Path> wanted = new LinkedHashSet<>();
    private final Context context;
    private final Room room;
    private final Supplier<ServerCopy<S>> copy;
    private final Clerk saves;
    private final Clerk replays;
    private final Optional<Path> saveFile;
    private final long intervalNs;
    private @Nullable StateBytes state;
    private volatile List<Path> underWay = List.of();
    private long dueNs;
    private long savedTick = -1;

    Archive(Context context, Room room, Supplier<ServerCopy<S>> copy) {
        this.context = context;
        this.room = room;
        this.copy = copy;
        saves = new Clerk(context.platform().slowWork());
        replays = new Clerk(context.platform().slowWork());
        saveFile = context.get(Settings.SAVE_FILE);
        intervalNs = context.nanos(Settings.SAVE_INTERVAL);
    }

    /** The chronicle of the server's first match. It throws if a file is in the way or cannot be written. */
    Chronicle first(Opening<S> opening) {
        MatchHeader header = MatchHeader.of(opening.world(), context.game(), opening.terms());
        saveFile.ifPresent(file -> FileClaims.checkSave(context, file, opening.world()));
        Optional<Recorder> recorder = context.get(Settings.REPLAY_FILE)
                .map(file -> new Recorder(
                        replays,
                        file,
                        FileClaims.openReplay(context, file, header, opening.replayBytes()),
                        this::onError));
        return new Chronicle(context, header, opening.keys(), recorder.orElse(null));
    }

    /** The chronicle of a later match, whose replay gets a file of its own. */
    Chronicle next(Opening<S> opening) {
        MatchHeader header = MatchHeader.of(opening.world(), context.game(), opening.terms());
        Optional<Recorder> recorder = context.get(Settings.REPLAY_FILE)
                .map(file -> Recorder.toFreeName(replays, file, header, this::onError));
        savedTick = -1;
        return new Chronicle(context, header, opening.keys(), recorder.orElse(null));
    }

    void request(Path file) {
        if (wanted.size() < MAX_WANTED) {
            wanted.add(file);
        } else {
            onError(Disk.failure("save to", file, new IOException(MAX_WANTED + " other saves are waiting")));
        }
    }

    /** Starts the saves that are due. A match that has failed is not saved, so the last good save stays. */
    void sweep(long tick, long nowNs) {
        if (nowNs >= dueNs && saveFile.isPresent()) {
            dueNs = nowNs + intervalNs;
            if (tick != savedTick) {
                savedTick = tick;
                wanted.add(saveFile.get());
            }
        }
        if (!wanted.isEmpty() && underWay.isEmpty()) {
            List<Path> files = List.copyOf(wanted);
            wanted.clear();
            underWay = files;
            ServerCopy<S> current = copy.get();
            current.visit((replica, position) -> save(replica, current.chronicle(), files), () -> skip(files));
        }
    }

    /** Writes the last save and finishes every file, on the caller's thread, once the platform has closed. */
    void close(ServerListener<S> listener) {
        ServerCopy<S> last = copy.get();
        last.chronicle().end();
        saves.drain();
        wanted.addAll(underWay);
        saveFile.ifPresent(wanted::add);
        Replica<S> replica = last.soundReplica();
        try {
            if (replica == null) {
                skip(List.copyOf(wanted));
            } else if (!wanted.isEmpty()) {
                save(replica, last.chronicle(), List.copyOf(wanted));
            }
        } finally {
            saves.drain();
            replays.drain();
        }
        deliver(listener);
    }

    void onError(UncheckedIOException error) {
        LOG.log(Level.WARNING, error.getMessage());
        announce(listener -> listener.onFileError(room, error));
    }

    private void save(Replica<?> replica, Chronicle chronicle, List<Path> files) {
        int limit = context.get(Settings.SNAPSHOT_MAX_SIZE);
        StateBytes bytes = state == null ? new StateBytes(64 * 1024, limit) : state;
        state = bytes;
        bytes.reset(limit);
        try {
            replica.save(bytes);
        } catch (StateBytes.TooLargeException | OutOfMemoryError e) {
            IOException cause = new IOException("the world is larger than snapshot.max-size or than memory", e);
            files.forEach(file -> onError(Disk.failure("save to", file, cause)));
            underWay = List.of();
            return;
        } catch (RuntimeException | Error e) {
            // The game's failure ends this match, and must not keep the next from being saved.
            skip(files);
            throw e;
        }
        long tick = replica.state().tick();
        Map<Integer, String> keys = chronicle.keys();
        saves.execute(() -> {
            files.forEach(file -> write(file, chronicle.header(), tick, out -> {
                out.seats(tick, keys);
                out.keyframe(tick, bytes.array(), bytes.size());
                out.end(tick, "");
            }));
            underWay = List.of();
        });
    }

    private void skip(List<Path> files) {
        files.stream()
                .filter(file -> !saveFile.equals(Optional.of(file)))
                .forEach(file -> onError(Disk.failure("save to", file, new IOException("the match has failed"))));
        underWay = List.of();
    }

    private void write(Path file, MatchHeader header, long tick, MatchWriter.Content content) {
        try {
            FileClaims.checkApart(context, file);
            MatchWriter.save(file, header, content);
            announce(listener -> listener.onSaved(room, tick, file));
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

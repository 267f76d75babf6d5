package dev.tactus.internal.server.archive;

import dev.tactus.config.Settings;
import dev.tactus.game.Simulation;
import dev.tactus.internal.file.Clerk;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.replay.Recorder;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.match.Chronicle;
import dev.tactus.internal.server.match.Opening;
import dev.tactus.internal.server.match.ServerCopy;
import dev.tactus.match.Room;
import dev.tactus.match.ServerListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A room's files: gives each match its replay, keeps the saves, and tells the listener how the writing went.
 *
 * @param <S> the game's state
 */
public final class Archive<S extends Simulation> {

    private static final System.Logger LOG = System.getLogger(Archive.class.getName());

    private final Queue<Consumer<ServerListener<S>>> news = new ConcurrentLinkedQueue<>();
    private final Context context;
    private final Room room;
    private final RoomFiles files;
    private final Supplier<ServerCopy<S>> copy;
    private final FileClaims claims;
    private final Saves saves;
    private final Clerk replays;

    public Archive(Context context, Room room, RoomFiles files, Supplier<ServerCopy<S>> copy) {
        this.files = files;
        this.context = context;
        this.room = room;
        this.copy = copy;
        claims = new FileClaims(context, files);
        saves = new Saves(context, files, claims, this::onSave, this::onError);
        replays = new Clerk(context.platform().slowWork());
    }

    /** The chronicle of the room's first match. It throws if a file is in the way or cannot be written. */
    public Chronicle first(Opening<S> opening) {
        MatchHeader header = MatchHeader.of(opening.world(), context.game(), opening.terms());
        try {
            saves.claim(opening);
            Optional<Recorder> recorder = files.replay().map(file -> record(file, header, opening.replayBytes()));
            return new Chronicle(context, header, opening.keys(), recorder.orElse(null), saves::onResult);
        } catch (UncheckedIOException | OutOfMemoryError e) {
            claims.release();
            throw e;
        }
    }

    /** The chronicle of a later match, whose replay gets a file of its own. */
    public Chronicle next(Opening<S> opening) {
        MatchHeader header = MatchHeader.of(opening.world(), context.game(), opening.terms());
        Optional<Recorder> recorder = files.replay().map(file -> recordAnew(file, header));
        saves.onNextMatch();
        return new Chronicle(context, header, opening.keys(), recorder.orElse(null), saves::onResult);
    }

    /** For any thread. */
    public Optional<Path> saveFile() {
        return files.save();
    }

    /** Saves the last closed tick, whatever the host does next. */
    public void request(Path file) {
        saves.request(copy.get(), file);
    }

    /** Starts the automatic save, if it is due. */
    public void sweep(long tick, long nowNs) {
        saves.sweep(copy.get(), tick, nowNs);
    }

    /** Writes the last save and finishes every file, on the copy's thread or once the platform has closed. */
    public void close(ServerListener<S> listener) {
        try {
            ServerCopy<S> last = copy.get();
            Replica<S> replica = last.finish();
            if (replica != null) {
                saves.saveLast(replica, last.chronicle());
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

    private void onSave(Path file, long tick) {
        announce(listener -> listener.onSave(room, tick, file));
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

package dev.tactus.internal.server.storage;

import dev.tactus.game.Simulation;
import dev.tactus.internal.file.BadFileException;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.Generation;
import dev.tactus.internal.file.MatchFile;
import dev.tactus.internal.file.SaveFile;
import dev.tactus.internal.filecodec.FileKind;
import dev.tactus.internal.replay.RecordingTarget;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Picks the world that a room opens with. Every room opens this way. It changes no file.
 *
 * @param <S> the game's state
 */
final class WorldLoader<S extends Simulation> {
    /**
     * A room's first match, and what that means for its files.
     *
     * @param source the file that it goes on from
     * @param setSaveAside whether the save file holds something that the match lacks
     * @param replay where the match is recorded
     * @param warnings why newer files were passed over
     */
    record Result<S extends Simulation>(
            MatchStart<S> start,
            Optional<Path> source,
            Set<String> bans,
            boolean setSaveAside,
            Optional<RecordingTarget> replay,
            List<UncheckedIOException> warnings) {}

    private final List<UncheckedIOException> warnings = new ArrayList<>();
    private final Set<String> bans = new HashSet<>();
    private final WorldFactory<S> worlds;
    private final RoomFiles files;
    private final WorldRequest request;
    private final StoredStates stored;
    private long origin;

    WorldLoader(WorldFactory<S> worlds, RoomFiles files, WorldRequest request) {
        this.worlds = worlds;
        this.files = files;
        this.request = request;
        stored = new StoredStates(files);
        if (!request.overwrite()) {
            stored.newestFirst().stream().findFirst().ifPresent(newest -> bans.addAll(newest.bans()));
        }
    }

    /** It throws {@link UncheckedIOException} if there is a world that cannot be loaded. */
    Result<S> load() {
        Path path = request.load().or(files::save).or(files::replay).orElse(Path.of(""));
        try {
            if (request.load().isEmpty()) {
                return request.overwrite() ? create(false) : resumeNewest();
            }
            return loadNamed(path);
        } catch (IOException e) {
            throw Disk.failure("load", path, e);
        }
    }

    /** Goes on with an earlier server's match, which is newer than whatever the files hold. */
    Result<S> adopt(MatchStart<S> match) {
        MatchStart<S> start = new MatchStart<>(match.header(), nextGeneration(), match.replica(), match.keys());
        boolean holdsAnother = stored.saveProblem().isPresent()
                || stored.save()
                        .filter(save -> save.header().world() != match.header().world())
                        .isPresent();
        return new Result<>(start, Optional.empty(), bans, holdsAnother, newReplay(start), warnings);
    }

    /**
     * Loads the file that the host named. In two cases the room resumes from its newest state instead: the file is one
     * of the room's own and has its current world, or the last start loaded the same state. Otherwise a supervisor that
     * repeats a command line would undo all play at each start.
     */
    private Result<S> loadNamed(Path path) throws IOException {
        StoredStates.Entry entry;
        try (MatchFile file = MatchFile.open(path)) {
            entry = StoredStates.Entry.of(path, file, true);
        }
        origin = (entry.header().world() + 2 * request.tick().orElse(entry.tick())) | 1;
        if (!request.overwrite() && !stored.newestFirst().isEmpty()) {
            StoredStates.Entry newest = stored.newestFirst().get(0);
            boolean own = request.tick().isEmpty()
                    && files.includes(path)
                    && newest.header().world() == entry.header().world();
            origin = own ? 0 : origin;
            if (own || newest.generation().origin() == origin) {
                return resumeNewest();
            }
        }
        try (MatchFile file = entry.open()) {
            entry = StoredStates.Entry.of(path, file, true);
        }
        bans.addAll(entry.bans());
        long tick = request.tick().orElse(entry.tick());
        MatchStart<S> world = worlds.load(path, entry.open(), tick);
        if (world.replica().state().isFinished()) {
            throw new BadFileException("its match has ended by tick " + tick);
        }
        return resume(path, world, !request.overwrite());
    }

    /**
     * Ticks in a journal or a replay can be played only by the rules that made them. If that fails, the room goes on
     * from its save, says so, and keeps those files. A save that cannot be loaded keeps the room shut.
     */
    private Result<S> resumeNewest() throws IOException {
        if (stored.saveProblem().isPresent()) {
            throw stored.saveProblem().get();
        }
        boolean journalLost = stored.isJournalUnreadable();
        List<UncheckedIOException> passedOver = new ArrayList<>(stored.problems());
        for (StoredStates.Entry entry : stored.newestFirst()) {
            MatchStart<S> world;
            try {
                world = worlds.load(entry.path(), entry.open(), entry.tick());
            } catch (IOException | RuntimeException e) {
                UncheckedIOException problem =
                        e instanceof UncheckedIOException named ? named : Disk.failure("load", entry.path(), e);
                if (stored.save().equals(Optional.of(entry))) {
                    throw problem;
                }
                journalLost |= entry.journaled();
                passedOver.add(
                        entry.journaled()
                                ? Disk.failure(
                                        "load",
                                        SaveFile.journalOf(entry.path()),
                                        Objects.requireNonNull(problem.getCause()))
                                : problem);
                continue;
            }
            passedOver.forEach(problem -> warnings.add(new UncheckedIOException(
                    problem.getMessage() + ". The room goes on from tick " + entry.tick() + " of " + entry.path(),
                    problem.getCause())));
            return goOnFrom(entry, world, journalLost);
        }
        if (!passedOver.isEmpty()) {
            throw passedOver.get(passedOver.size() - 1);
        }
        return create(false);
    }

    private Result<S> goOnFrom(StoredStates.Entry entry, MatchStart<S> world, boolean journalLost) throws IOException {
        if (world.replica().state().isFinished()) {
            // A save of an ended match may be replaced. The last playable save was set aside before it.
            return create(entry.kind() != FileKind.SAVE
                    || entry.tick()
                            != stored.save().map(StoredStates.Entry::tick).orElse(-1L));
        }
        if (request.sameParameters()
                && !request.parameters().equals(world.terms().parameters())) {
            return create(true);
        }
        boolean continuesSave = !journalLost
                && stored.save()
                        .filter(save -> save.header().world() == world.header().world()
                                && save.header().gameVersion() == worlds.gameVersion())
                        .isPresent();
        return resume(entry.path(), world, !continuesSave);
    }

    private Result<S> resume(Path path, MatchStart<S> world, boolean setSaveAside) throws IOException {
        int storedRate = world.replica().state().tickRate();
        MatchStart<S> start;
        try {
            if (request.seed().filter(seed -> seed != world.terms().seed()).isPresent()) {
                throw new BadFileException("its world has the seed "
                        + world.terms().seed() + ", and seed is set to "
                        + request.seed().get() + ". Remove that setting, or begin a new world with --overwrite");
            }
            start = worlds.resume(world, nextGeneration());
        } catch (IOException e) {
            throw Disk.failure("load", path, e);
        }
        Optional<RecordingTarget> replay = stored.newestFirst().stream()
                .filter(entry -> entry.appendAt() >= 0
                        && entry.generation().equals(world.generation())
                        && entry.tick() == start.replica().state().tick()
                        && storedRate == start.terms().tickRate()
                        && entry.header().hasSameRules(start.header()))
                .findFirst()
                .map(entry -> RecordingTarget.replayAfter(entry.path(), entry.appendAt(), start.header()))
                .or(() -> newReplay(start));
        return new Result<>(start, Optional.of(path), bans, setSaveAside, replay, warnings);
    }

    private Result<S> create(boolean setSaveAside) {
        MatchStart<S> start =
                worlds.create(request.parameters(), worlds.configuredSeats(), request.tickRate(), nextGeneration());
        return new Result<>(start, Optional.empty(), bans, setSaveAside, newReplay(start), warnings);
    }

    private Generation nextGeneration() {
        return stored.nextGeneration(worlds.randomId(), origin);
    }

    private Optional<RecordingTarget> newReplay(MatchStart<S> start) {
        return files.replay()
                .map(file -> request.overwrite() || file.toFile().length() == 0
                        ? RecordingTarget.replayAfter(file, 0, start.header())
                        : RecordingTarget.newReplay(file, start.header()));
    }
}

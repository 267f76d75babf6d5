package dev.tactus.internal.server.archive;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.MatchFile;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.match.Opening;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a room that was open before goes on from.
 *
 * @param <S> the game's state
 */
public record Resumption<S extends Simulation>(Path file, Opening<S> opening) {
    /** A shorter name has a lower number. */
    private static final Comparator<Path> BY_AGE = Comparator.<Path>comparingLong(
                    file -> file.toFile().lastModified())
            .thenComparingInt(file -> file.toString().length())
            .thenComparing(Comparator.naturalOrder());

    /**
     * Loads the room's save, or its latest replay where that has the same world and no less of it. It is empty if there
     * is no world to go on with, and throws if there is one that cannot be loaded.
     */
    public static <S extends Simulation> Optional<Resumption<S>> find(Context context, Game<S> game, RoomFiles files) {
        Optional<Path> save = files.save().filter(file -> !Files.notExists(file));
        Optional<Resumption<S>> recorded;
        try {
            recorded = latestReplay(files).map(file -> load(context, game, file));
        } catch (RuntimeException e) {
            if (save.isEmpty() && !(e instanceof Opening.EndedException)) {
                throw e;
            }
            recorded = Optional.empty();
        }
        if (save.isEmpty()) {
            return recorded.filter(found -> !found.isSetAside(files));
        }
        if (recorded.isPresent() && recorded.get().covers(save.get())) {
            return recorded;
        }
        return Optional.of(load(context, game, save.get()));
    }

    private static <S extends Simulation> Resumption<S> load(Context context, Game<S> game, Path file) {
        return new Resumption<>(file, Opening.load(context, game, file, OptionalLong.empty()));
    }

    /** A crash or a full disk can leave a replay without a state, which is nothing to go on from. */
    private static Optional<Path> latestReplay(RoomFiles files) {
        try {
            for (Path file : files.replays().stream().sorted(BY_AGE.reversed()).toList()) {
                if (!MatchFile.isBlank(file)) {
                    return Optional.of(file);
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            throw Disk.failure("load", files.replay().orElseThrow(), e);
        }
    }

    /** A recording that was stopped does not show that its match has ended, but the save that was set aside does. */
    private boolean isSetAside(RoomFiles files) {
        try {
            return files.setAside().stream().anyMatch(this::isOfThisWorld);
        } catch (IOException e) {
            throw Disk.failure("load", files.save().orElseThrow(), e);
        }
    }

    private boolean isOfThisWorld(Path save) {
        try (MatchFile saved = MatchFile.open(save)) {
            return saved.header().world() == opening.world();
        } catch (IOException unreadable) {
            return false;
        }
    }

    private boolean covers(Path save) {
        try (MatchFile saved = MatchFile.open(save)) {
            return saved.header().world() == opening.world() && saved.lastTick() <= opening.tick();
        } catch (IOException e) {
            throw Disk.failure("load", save, e);
        }
    }
}

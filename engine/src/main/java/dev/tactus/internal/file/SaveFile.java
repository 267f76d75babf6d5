package dev.tactus.internal.file;

import dev.tactus.internal.filecodec.FileKind;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * Replaces a save so that its name stands for a whole file at every moment, and nothing that was finished is lost.
 *
 * <p>The new file keeps the permissions of the one that it replaces, and a symbolic link is followed. A rename that the
 * system refuses is tried again for 2.5 s. After that the finished save stays as {@code FILE.new}, where the room finds
 * it when it opens.
 */
public final class SaveFile {
    /** Renames a file. Tests stand in for a system that refuses. */
    public interface Renamer {
        void rename(Path from, Path to) throws IOException;
    }

    /** The waits double from the first, and add up to 2.5 seconds. */
    private static final int RENAME_RETRIES = 8;

    private static final long FIRST_WAIT_NS = 10_000_000;

    private final LongConsumer sleep;
    private final Renamer renamer;

    /** Waits with {@code sleep}, which takes nanoseconds, before it tries a rename again. */
    public SaveFile(LongConsumer sleep) {
        this(sleep, (from, to) -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
    }

    SaveFile(LongConsumer sleep, Renamer renamer) {
        this.sleep = sleep;
        this.renamer = renamer;
    }

    /** Where the save before the latest is kept. */
    public static Path previousOf(Path save) throws IOException {
        return Disk.sibling(target(save), ".previous");
    }

    /** Where the ticks since a save are recorded. */
    public static Path journalOf(Path save) throws IOException {
        return Disk.sibling(target(save), ".journal");
    }

    /** Where a finished save waits if the system would not let it take its name. */
    public static Path unplacedOf(Path save) throws IOException {
        return Disk.sibling(target(save), ".new");
    }

    /** Whether one of the numbered saves beside a save is of a given world. One that cannot be read does not count. */
    public static boolean hasSetAside(Path save, long world) {
        try {
            for (Path earlier : Disk.numbered(save).tailMap(1).values()) {
                if (isSave(earlier)
                        && FileSummary.of(earlier)
                                .filter(head -> head.world() == world)
                                .isPresent()) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            return false;
        }
    }

    /** Throws if a name is taken by a directory or a device. */
    public static void requireRegular(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new BadFileException(Files.isDirectory(file) ? "it is a directory" : "it is not a regular file");
        }
    }

    /** Throws unless a name is free, or holds a save or an empty file. */
    public static void requireReplaceable(Path file) throws IOException {
        requireRegular(file);
        if (Files.exists(file) && Files.size(file) > 0 && !isSave(file)) {
            throw new BadFileException("it exists, and is not a save");
        }
    }

    /**
     * Writes a save beside its place, and moves it there once it is on the disk.
     *
     * @param setAside whether what the file held is kept for good under a numbered name, and not as the previous save
     * @return where the replaced save is now, if there was one
     */
    public Optional<Path> write(Path name, MatchHeader header, boolean setAside, MatchWriter.Content content)
            throws IOException {
        requireRegular(name);
        Path file = target(name);
        Path temporary = Disk.sibling(file, ".tmp");
        Disk.makeParent(file);
        if (FileSummary.isOtherThan(FileKind.SAVE, temporary)) {
            throw new FileAlreadyExistsException(temporary.toString());
        }
        try (MatchWriter out = MatchWriter.create(temporary, FileKind.SAVE, header)) {
            Disk.copyPermissions(file, temporary);
            content.writeTo(out);
        } catch (Throwable e) {
            Disk.discard(temporary, e);
            throw e;
        }
        Optional<Path> kept;
        try {
            kept = keep(file, setAside);
            rename(temporary, file);
        } catch (IOException e) {
            String why = e instanceof FileSystemException system && system.getReason() != null
                    ? system.getReason()
                    : e.toString();
            throw new IOException(why + ". The finished save is in " + park(temporary, file), e);
        }
        if (isSave(unplacedOf(file))) {
            Files.delete(unplacedOf(file));
        }
        DiskSync.forceName(file);
        return kept;
    }

    private static boolean isSave(Path file) {
        return FileSummary.kindOf(file).equals(Optional.of(FileKind.SAVE));
    }

    private static Path target(Path name) throws IOException {
        return Files.isSymbolicLink(name) && Files.exists(name) ? name.toRealPath() : name;
    }

    /** Links or copies a save to its previous or numbered name, and returns that. The save itself stays in place. */
    private Optional<Path> keep(Path file, boolean setAside) throws IOException {
        if (!Files.exists(file) || Files.size(file) == 0) {
            return Optional.empty();
        }
        Path link = Disk.sibling(previousOf(file), ".tmp");
        Files.deleteIfExists(link);
        try {
            Files.createLink(link, file);
        } catch (FileSystemException | UnsupportedOperationException noLinks) {
            Files.copy(file, link, StandardCopyOption.COPY_ATTRIBUTES);
        }
        Path kept = setAside ? Disk.createFree(file) : previousOf(file);
        rename(link, kept);
        // Renaming one link of a file onto another leaves both.
        Files.deleteIfExists(link);
        return Optional.of(kept);
    }

    /** Windows refuses a rename while another program, such as a virus scanner, has either file open. */
    private void rename(Path from, Path to) throws IOException {
        for (int retries = 0; ; retries++) {
            try {
                renamer.rename(from, to);
                return;
            } catch (FileSystemException e) {
                if (retries == RENAME_RETRIES) {
                    throw e;
                }
                sleep.accept(FIRST_WAIT_NS << retries);
            }
        }
    }

    /** Moves a finished save out of the next one's way, if it can, and returns where it is. */
    private Path park(Path temporary, Path file) {
        try {
            requireReplaceable(unplacedOf(file));
            rename(temporary, unplacedOf(file));
            return unplacedOf(file);
        } catch (IOException stillHeld) {
            return temporary;
        }
    }
}

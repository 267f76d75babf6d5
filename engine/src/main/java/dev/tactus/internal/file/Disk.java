package dev.tactus.internal.file;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.regex.Pattern;

/** Making and replacing files without losing one. */
public final class Disk {
    private static final int MAX_NUMBER = 100_000;

    private Disk() {}

    /** A failure in one sentence, such as "Cannot load world.save: there is no such file". */
    public static UncheckedIOException failure(String verb, Path file, IOException cause) {
        String why = cause.getMessage();
        if (cause instanceof NoSuchFileException) {
            why = "there is no such file";
        } else if (cause instanceof AccessDeniedException) {
            why = "permission denied";
        } else if (cause instanceof FileAlreadyExistsException exists) {
            why = exists.getFile() + " is in the way";
        } else if (cause instanceof FileSystemException other && other.getReason() != null) {
            why = other.getReason();
        }
        return new UncheckedIOException("Cannot " + verb + " " + file + ": " + why, cause);
    }

    /** Where the save before the latest is kept. */
    public static Path previous(Path file) {
        return sibling(file, ".previous");
    }

    /** Whether two paths name one file, which need not exist. */
    public static boolean isSame(Path one, Path other) throws IOException {
        return (Files.exists(one) && Files.exists(other))
                ? Files.isSameFile(one, other)
                : one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
    }

    /** Makes the directories above a file. */
    public static void makeParent(Path file) throws IOException {
        Path parent = file.toAbsolutePath().getParent();
        if (parent != null && !Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
    }

    /** Makes an empty file of this name or, if it is taken, of the first free one of name-2.ext, name-3.ext and so on. */
    public static Path createFree(Path file) throws IOException {
        makeParent(file);
        String name = String.valueOf(file.getFileName());
        int dot = extensionOf(name);
        for (int number = 1; ; number++) {
            try {
                return Files.createFile(
                        number == 1
                                ? file
                                : file.resolveSibling(name.substring(0, dot) + "-" + number + name.substring(dot)));
            } catch (FileAlreadyExistsException e) {
                if (number == MAX_NUMBER) {
                    throw e;
                }
            }
        }
    }

    /** The file that a save under this name replaces. A link is followed, and a directory or a device is refused. */
    public static Path replaceable(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new BadFileException(Files.isDirectory(file) ? "it is a directory" : "it is not a regular file");
        }
        return Files.isSymbolicLink(file) ? file.toRealPath() : file;
    }

    /** Removes what a failed write has left, and keeps that failure as the one to report. */
    public static void discard(Path file, Throwable failure) {
        try {
            if (!Files.isDirectory(file)) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
    }

    /** Whether a file has one of the numbered names that {@link #createFree} makes from another. */
    public static boolean isNumbered(Path file, Path original) {
        String name = String.valueOf(original.getFileName());
        int dot = extensionOf(name);
        String numbered = Pattern.quote(name.substring(0, dot)) + "-[0-9]+" + Pattern.quote(name.substring(dot));
        return String.valueOf(file.getFileName()).matches(numbered)
                && file.resolveSibling(name)
                        .toAbsolutePath()
                        .normalize()
                        .equals(original.toAbsolutePath().normalize());
    }

    /** Frees a save's name, and keeps the save as the previous one or, for good, under a numbered name. */
    public static void vacate(Path file, boolean forGood) throws IOException {
        move(file, forGood ? createFree(file) : previous(file));
        syncDirectoryOf(file);
    }

    private static int extensionOf(String name) {
        return name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    }

    static Path sibling(Path file, String suffix) {
        return file.resolveSibling(file.getFileName() + suffix);
    }

    /**
     * Puts a synced file in another's place, and keeps that one as the previous or, to set it aside for good, under a
     * numbered name. At every moment the name stands for a whole file.
     */
    static void replace(Path file, Path replacement, boolean setAside) throws IOException {
        if (Files.exists(file)) {
            Path kept = sibling(previous(file), ".tmp");
            Files.deleteIfExists(kept);
            try {
                Files.createLink(kept, file);
            } catch (FileSystemException | UnsupportedOperationException noLinks) {
                Files.copy(file, kept);
            }
            move(kept, setAside ? createFree(file) : previous(file));
            // Renaming one link of a file onto another leaves both.
            Files.deleteIfExists(kept);
        }
        move(replacement, file);
        syncDirectoryOf(file);
    }

    private static void syncDirectoryOf(Path file) {
        try (FileChannel directory = FileChannel.open(file.toAbsolutePath().resolveSibling("."))) {
            directory.force(true);
        } catch (IOException notOnEverySystem) {
            return;
        }
    }

    private static void move(Path from, Path to) throws IOException {
        try {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        } catch (AtomicMoveNotSupportedException e) {
            Files.move(from, to, StandardCopyOption.REPLACE_EXISTING);
        }
    }
}

package dev.tactus.internal.file;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names, lists and makes files, and says plainly why that failed. */
public final class Disk {
    private static final int MAX_NUMBER = 100_000;

    private Disk() {}

    /** A failure in one sentence, such as "Cannot load world.save: there is no such file". */
    public static UncheckedIOException failure(String verb, Path file, Throwable thrown) {
        IOException cause = thrown instanceof IOException io
                ? io
                : new IOException(
                        thrown instanceof OutOfMemoryError ? "there is not enough memory" : thrown.toString(), thrown);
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

    /**
     * Makes an empty file of this name or, if it is taken, of the first free one of name-2.ext, name-3.ext and so on.
     */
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

    /** The files that {@link #createFree} has made from a name, that name included, by their numbers. */
    public static NavigableMap<Integer, Path> numbered(Path original) throws IOException {
        String name = String.valueOf(original.getFileName());
        int dot = extensionOf(name);
        Pattern pattern = Pattern.compile(
                Pattern.quote(name.substring(0, dot)) + "(?:-([1-9][0-9]{0,5}))?" + Pattern.quote(name.substring(dot)));
        NavigableMap<Integer, Path> found = new TreeMap<>();
        for (Path file : list(original.toAbsolutePath().resolveSibling(""))) {
            Matcher matcher = pattern.matcher(String.valueOf(file.getFileName()));
            if (matcher.matches() && Files.isRegularFile(file)) {
                int number = matcher.group(1) == null ? 0 : Integer.parseInt(matcher.group(1));
                found.put(number, original.resolveSibling(matcher.group()));
            }
        }
        return found;
    }

    /** What a directory holds, or nothing if there is no such directory. */
    public static List<Path> list(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.toList();
        }
    }

    /** Gives a new file the mode and group, or the access list, of the one that it replaces or continues. */
    public static void copyPermissions(Path from, Path to) {
        if (!Files.isRegularFile(from) || !Files.isRegularFile(to)) {
            return;
        }
        PosixFileAttributeView posix = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        AclFileAttributeView acl = Files.getFileAttributeView(to, AclFileAttributeView.class);
        try {
            if (posix != null) {
                PosixFileAttributes model = Files.readAttributes(from, PosixFileAttributes.class);
                posix.setPermissions(model.permissions());
                posix.setGroup(model.group());
                posix.setOwner(model.owner());
            } else if (acl != null) {
                acl.setAcl(Files.getFileAttributeView(from, AclFileAttributeView.class)
                        .getAcl());
            }
        } catch (IOException notAllowed) {
            // Some file systems have no modes, and only root may give a file away. The data matters more.
        }
    }

    /** The name with a suffix added, such as "world.save.tmp". */
    public static Path sibling(Path file, String suffix) {
        return file.resolveSibling(file.getFileName() + suffix);
    }

    private static int extensionOf(String name) {
        return name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    }
}

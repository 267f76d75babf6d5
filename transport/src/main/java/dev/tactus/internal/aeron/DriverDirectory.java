package dev.tactus.internal.aeron;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * A private directory for one driver's files. It holds a file lock, which the system releases when the process dies, so
 * an unlocked directory was left by a killed process and may be deleted.
 */
public final class DriverDirectory implements AutoCloseable {
    /** The system property that names where the directories go. */
    public static final String PARENT_PROPERTY = "tactus.dir";

    static final String PREFIX = "tactus-aeron-";
    static final String LOCK = "lock";

    private static final System.Logger LOG = System.getLogger(DriverDirectory.class.getName());
    private static final Path SHARED_MEMORY = Path.of("/dev/shm");
    private static final String PROBE = "probe";
    private static final List<String> LOG_DIRECTORIES = List.of("publications", "images");
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");
    private static final Duration TIME_TO_LOCK = Duration.ofMinutes(1);
    /** The name prefix of this process's directories. It has the start time, since containers reuse process ids. */
    public static final String OWN_PREFIX = PREFIX + ProcessHandle.current().pid() + "-"
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .orElseGet(Instant::now)
                    .toEpochMilli() + "-";

    private final Path path;
    private @Nullable UserPrincipal owner;
    private @Nullable FileChannel lock;
    private boolean closed;

    private DriverDirectory(Path path) {
        this.path = path;
    }

    /**
     * Where the directories go: the system property, else shared memory, else the temporary directory. A path that this
     * JVM cannot encode, as under an ASCII locale, is skipped.
     */
    public static Path parent() {
        List<String> places = new ArrayList<>();
        Optional.ofNullable(System.getProperty(PARENT_PROPERTY)).ifPresent(places::add);
        if (Files.isDirectory(SHARED_MEMORY) && Files.isWritable(SHARED_MEMORY)) {
            places.add(SHARED_MEMORY.toString());
        }
        places.add(System.getProperty("java.io.tmpdir"));
        for (String place : places) {
            try {
                Path absolute = Path.of(new File(place).getAbsolutePath());
                // Aeron resolves symbolic links, so the real path must be encodable too.
                return Files.exists(absolute) ? Path.of(absolute.toRealPath().toString()) : absolute;
            } catch (InvalidPathException | IOException e) {
                LOG.log(Level.WARNING, "Aeron''s files cannot go in {0}: {1}", place, e.getMessage());
            }
        }
        return Path.of("/tmp");
    }

    /** Creates and locks a new directory, and deletes those that this user's dead processes left beside it. */
    static DriverDirectory create(Path parent) {
        // Files.createTempDirectory is avoided: it always fails if the JVM cannot encode java.io.tmpdir.
        DriverDirectory directory = new DriverDirectory(parent.resolve(OWN_PREFIX + UUID.randomUUID()));
        try {
            directory.claim();
        } catch (IOException e) {
            directory.close();
            throw directory.failure(e);
        }
        sweep(parent, directory.path);
        return directory;
    }

    /** The subdirectory that is given to Aeron. */
    Path contents() {
        return path.resolve("aeron");
    }

    /**
     * Makes sure that a file of this size can be made and mapped. Whatever was deleted meanwhile is made again, as
     * cleaners of temporary files and logouts do that to a running process. The files that are mapped live on without
     * their names. Any thread may call it.
     *
     * @throws UncheckedIOException with the cause, for the person who runs the program
     */
    synchronized void prepare(long bytes) {
        if (closed) {
            return;
        }
        try {
            claim();
            for (String logs : LOG_DIRECTORIES) {
                Files.createDirectories(contents().resolve(logs));
            }
            // Aeron would not say that the process is out of descriptors, or that the file system is read-only.
            Files.newByteChannel(path.resolve(PROBE), CREATE, WRITE, DELETE_ON_CLOSE)
                    .close();
        } catch (IOException e) {
            throw failure(e);
        }
        // Writing to a mapped file on a full disk would kill the thread, so the space is checked first.
        long free = path.toFile().getUsableSpace();
        if (free < bytes && Files.isDirectory(path)) {
            String message = path.getParent() + " has " + (free >> 10) + " KiB free, and Aeron needs " + (bytes >> 10)
                    + " KiB more. Enlarge it, or name another place with -D" + PARENT_PROPERTY + "=DIRECTORY.";
            throw new UncheckedIOException(message, new IOException(message));
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        boolean isOwn = isOwn();
        if (isOwn) {
            delete(contents());
        }
        CloseHelper.quietClose(lock);
        if (isOwn) {
            delete(path);
        }
    }

    /** Makes the directory and takes its lock, unless both are there. */
    private void claim() throws IOException {
        if (!isOwn()) {
            // This fails if another user has taken the name since it was deleted.
            Files.createDirectories(path.getParent());
            if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createDirectory(path, PosixFilePermissions.asFileAttribute(PRIVATE));
            } else {
                Files.createDirectory(path);
            }
            owner = Files.getOwner(path);
        }
        if (Files.notExists(path.resolve(LOCK))) {
            CloseHelper.quietClose(lock);
            // The file is locked before it gets its name, or another process could find it unlocked and delete all.
            Path unnamed = path.resolve(LOCK + ".new");
            lock = FileChannel.open(unnamed, CREATE, WRITE);
            lock.tryLock();
            Files.move(unnamed, path.resolve(LOCK));
        }
    }

    private boolean isOwn() {
        try {
            return Files.isDirectory(path, NOFOLLOW_LINKS)
                    && Files.getOwner(path, NOFOLLOW_LINKS).equals(owner);
        } catch (IOException e) {
            return false;
        }
    }

    private UncheckedIOException failure(IOException cause) {
        String advice = String.valueOf(cause.getMessage()).contains("Too many open files")
                ? "Raise the limit of open files, as with ulimit -n."
                : "Name another place with -D" + PARENT_PROPERTY + "=DIRECTORY.";
        return new UncheckedIOException(
                "Cannot make Aeron's files in " + path.getParent() + " (" + cause + "). " + advice, cause);
    }

    private static void sweep(Path parent, Path own) {
        try (DirectoryStream<Path> candidates = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path candidate : candidates) {
                // Skips this process's directories: closing any descriptor of a file drops the process's lock on it.
                if (!candidate.getFileName().toString().startsWith(OWN_PREFIX) && isDead(candidate, own)) {
                    delete(candidate);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            LOG.log(Level.DEBUG, "Could not look for dead directories in " + parent, e);
        }
    }

    private static boolean isDead(Path candidate, Path own) {
        try {
            if (!Files.isDirectory(candidate, NOFOLLOW_LINKS)
                    || !Files.getOwner(candidate, NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
                return false;
            }
            Path lockFile = candidate.resolve(LOCK);
            if (!Files.isRegularFile(lockFile, NOFOLLOW_LINKS)) {
                return Files.getLastModifiedTime(candidate)
                        .toInstant()
                        .plus(TIME_TO_LOCK)
                        .isBefore(Instant.now());
            }
            try (FileChannel channel = FileChannel.open(lockFile, WRITE)) {
                return channel.tryLock() != null;
            }
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    private static void delete(Path root) {
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path each : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(each);
            }
        } catch (IOException | UncheckedIOException e) {
            // Another process may be sweeping it too. What is left, the next sweep takes.
            LOG.log(Level.DEBUG, "Could not delete all of " + root, e);
        }
    }
}

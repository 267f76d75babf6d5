package dev.tactus.internal.aeron;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.Stream;
import org.agrona.CloseHelper;

/**
 * A private directory for one driver. A lock, which the system drops when its process dies, tells it from those that
 * killed processes left behind.
 */
public final class DriverDirectory implements AutoCloseable {
    /** The system property that names where the directories go. */
    public static final String PARENT_PROPERTY = "tactus.dir";

    static final String PREFIX = "tactus-aeron-";
    static final String LOCK = "lock";

    private static final System.Logger LOG = System.getLogger(DriverDirectory.class.getName());
    private static final Path SHARED_MEMORY = Path.of("/dev/shm");
    private static final Duration TIME_TO_LOCK = Duration.ofMinutes(1);
    /** How this process's directories begin. It has the start time, as a restarted container has the same process ids. */
    public static final String OWN_PREFIX = PREFIX + ProcessHandle.current().pid() + "-"
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .orElseGet(Instant::now)
                    .toEpochMilli() + "-";

    private final Path path;
    private final FileChannel lock;

    private DriverDirectory(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Where directories go: the property, else shared memory, else the temporary directory. */
    public static Path parent() {
        String chosen = System.getProperty(PARENT_PROPERTY);
        if (chosen != null) {
            return Path.of(chosen);
        }
        boolean hasShared = Files.isDirectory(SHARED_MEMORY) && Files.isWritable(SHARED_MEMORY);
        return hasShared ? SHARED_MEMORY : Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** Makes and locks a new directory, and deletes this user's dead ones beside it. */
    static DriverDirectory create(Path parent) {
        Path path = null;
        FileChannel lock = null;
        try {
            path = Files.createTempDirectory(Files.createDirectories(parent), OWN_PREFIX);
            // Locked under another name, or a sweep could take the lock first.
            Path unnamed = path.resolve(LOCK + ".new");
            lock = FileChannel.open(unnamed, CREATE_NEW, WRITE);
            lock.lock();
            Files.move(unnamed, path.resolve(LOCK));
            sweep(parent, path);
            return new DriverDirectory(path, lock);
        } catch (IOException e) {
            CloseHelper.quietClose(lock);
            if (path != null) {
                delete(path);
            }
            throw new UncheckedIOException(
                    "Cannot make Aeron's directory in " + parent + " (" + e + "). Name another place with -D"
                            + PARENT_PROPERTY + "=DIRECTORY.",
                    e);
        }
    }

    /** What the driver may fill, and empty. */
    Path contents() {
        return path.resolve("aeron");
    }

    /** Checks before a file is mapped, because touching a mapping that has no space behind it kills the thread. */
    void requireSpace(long bytes) {
        long free = path.toFile().getUsableSpace();
        if (free < bytes) {
            String message = path.getParent() + " has " + (free >> 10) + " KiB free, and Aeron needs " + (bytes >> 10)
                    + " KiB more. Enlarge it, or name another place with -D" + PARENT_PROPERTY + "=DIRECTORY.";
            throw new UncheckedIOException(message, new IOException(message));
        }
    }

    @Override
    public void close() {
        delete(contents());
        CloseHelper.quietClose(lock);
        delete(path);
    }

    private static void sweep(Path parent, Path own) {
        try (DirectoryStream<Path> candidates = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path candidate : candidates) {
                // Closing any channel to a file drops every lock that this process has on it.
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

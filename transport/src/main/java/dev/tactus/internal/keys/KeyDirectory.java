package dev.tactus.internal.keys;

import dev.tactus.internal.platform.KeyLease;
import dev.tactus.internal.platform.KeyOwner;
import dev.tactus.internal.secure.Digests;
import dev.tactus.internal.secure.KeyFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The default keys of one game, in {@code tactus/keys} of the user's data directory. If that cannot be written, new
 * keys and locks go to a private fallback directory in the temporary folder, which at least outlasts a restart of the
 * game. Players' seats depend on the names of these files, so the naming must not change.
 */
public final class KeyDirectory {
    /** How many running clients of one name get stored keys. Further ones get throwaway keys. */
    private static final int MAX_SLOTS = 256;

    private static final System.Logger LOG = System.getLogger(KeyDirectory.class.getName());
    private static final int READABLE_CHARS = 24;
    private static final int DIGEST_BYTES = 16;

    private final @Nullable Path primary;
    private final String temporaryFolder;
    private final String fallbackName;

    KeyDirectory(Optional<Path> dataDirectory, String temporaryFolder, String gameId) {
        this.temporaryFolder = temporaryFolder;
        primary = dataDirectory
                .map(data -> data.resolve("tactus").resolve("keys").resolve(fileName(gameId)))
                .orElse(null);
        fallbackName = "tactus-keys-"
                + digest(
                        System.getProperty("user.name", ""),
                        dataDirectory.map(Path::toString).orElse(""),
                        gameId);
    }

    /** This user's keys for a game. It touches no file yet. */
    public static KeyDirectory of(String gameId) {
        Optional<Path> data = DataDirectory.find(
                System.getProperty("os.name", ""), System.getProperty("user.home", ""), System.getenv());
        return new KeyDirectory(data, System.getProperty("java.io.tmpdir", ""), gameId);
    }

    /** The servers' key, or empty if none can be kept. It throws if the key's file is damaged. */
    public Optional<byte[]> serverKey(byte[] fresh) {
        try {
            return Optional.of(loadOrCreate("server.key", fresh));
        } catch (IOException e) {
            LOG.log(
                    Level.WARNING,
                    "The server has a new key each run, until server.key-file is set: {0}",
                    e.toString());
            return Optional.empty();
        }
    }

    /** The first free key of a client, or empty if none can be kept. It throws if the key's file is damaged. */
    public Optional<KeyLease> lease(KeyOwner owner, byte[] fresh) {
        String series = (owner.spectator() ? "spectator-" : "player-") + fileName(owner.name());
        long roomByte = Integer.toUnsignedLong(
                        ByteBuffer.wrap(Digests.ofValues(owner.room())).getInt())
                / 4;
        for (int number = 1; number <= MAX_SLOTS; number++) {
            String slot = series + "-" + number;
            Optional<Runnable> unlock;
            try {
                unlock = tryLock(slot + ".lock", roomByte);
            } catch (IOException e) {
                LOG.log(
                        Level.WARNING,
                        "Keys cannot be locked, so a second {0} may take this seat: {1}",
                        owner.name(),
                        e);
                unlock = Optional.of(() -> {});
            }
            if (unlock.isPresent()) {
                return leaseLocked(owner, slot + ".key", fresh, unlock.get());
            }
        }
        return withThrowawayKey(owner, MAX_SLOTS + " clients of this name are running");
    }

    private Optional<KeyLease> leaseLocked(KeyOwner owner, String name, byte[] fresh, Runnable unlock) {
        try {
            return Optional.of(new KeyLease(loadOrCreate(name, fresh), unlock));
        } catch (IOException e) {
            unlock.run();
            return withThrowawayKey(owner, e.toString());
        } catch (RuntimeException e) {
            unlock.run();
            throw e;
        }
    }

    private static Optional<KeyLease> withThrowawayKey(KeyOwner owner, String why) {
        LOG.log(
                Level.WARNING,
                "{0} joins with a throwaway key, and will not get the seat back: {1}",
                owner.name(),
                why);
        return Optional.empty();
    }

    private Optional<Runnable> tryLock(String name, long position) throws IOException {
        try {
            return LockFile.tryLock(makePrimary(), name, position);
        } catch (IOException e) {
            return LockFile.tryLock(makeFallback(), name, position);
        }
    }

    /** Throws an unchecked exception for an existing key that cannot be read, since a new key would lose the seat. */
    private byte[] loadOrCreate(String name, byte[] fresh) throws IOException {
        if (primary != null && Files.exists(primary.resolve(name))) {
            return load(primary.resolve(name), fresh);
        }
        byte[] key = fallbackKey(name, fresh).orElse(fresh);
        try {
            return KeyFile.loadOrCreate(makePrimary().resolve(name), key);
        } catch (IOException | UncheckedIOException unwritable) {
            Path file = makeFallback().resolve(name);
            try {
                key = KeyFile.loadOrCreate(file, key);
            } catch (UncheckedIOException e) {
                throw new IOException(e.getMessage(), e);
            }
            LOG.log(
                    Level.WARNING,
                    "The data directory cannot be written ({0}), so the key is in {1}, and is lost if that is cleared",
                    unwritable.getMessage(),
                    file);
            return key;
        }
    }

    /** The key in the fallback directory, if any. The caller copies it to the data directory once that is writable. */
    private Optional<byte[]> fallbackKey(String name, byte[] fresh) {
        try {
            return Files.exists(fallback().resolve(name))
                    ? Optional.of(load(makeFallback().resolve(name), fresh))
                    : Optional.empty();
        } catch (IOException notOurs) {
            return Optional.empty();
        }
    }

    /** Makes the file private again before loading it, since restoring a backup can loosen its permissions. */
    private static byte[] load(Path file, byte[] fresh) {
        restrict(file, "rw-------");
        return KeyFile.loadOrCreate(file, fresh);
    }

    private Path makePrimary() throws IOException {
        if (primary == null) {
            throw new IOException("this user has no home directory");
        }
        return Files.isDirectory(primary) ? primary : restrict(Files.createDirectories(primary), "rwx------");
    }

    private Path fallback() throws IOException {
        try {
            return Path.of(temporaryFolder, fallbackName);
        } catch (InvalidPathException e) {
            throw new IOException(e);
        }
    }

    /** Creates the fallback directory with private permissions. If it exists, it must belong to this user. */
    private Path makeFallback() throws IOException {
        Path fallback = fallback();
        Path own = Files.createTempDirectory(fallback.resolveSibling("."), "tactus-keys");
        try {
            Object user = Files.getOwner(own);
            try {
                Files.move(own, fallback);
            } catch (IOException e) {
                if (!Files.isDirectory(fallback, LinkOption.NOFOLLOW_LINKS)
                        || !user.equals(Files.getOwner(fallback, LinkOption.NOFOLLOW_LINKS))) {
                    throw new IOException(fallback + " is not a directory of this user's", e);
                }
            }
            return fallback;
        } finally {
            Files.deleteIfExists(own);
        }
    }

    private static Path restrict(Path path, String mode) {
        try {
            return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
        } catch (IOException | UnsupportedOperationException readOnlyOrWithoutModes) {
            // KeyFile refuses a key that is still exposed.
            return path;
        }
    }

    /** The readable start only helps people. The digest keeps names apart, also on a disk that ignores case. */
    private static String fileName(String text) {
        String readable = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
        return readable.substring(0, Math.min(readable.length(), READABLE_CHARS)) + "_" + digest(text);
    }

    private static String digest(Object... values) {
        return HexFormat.of().formatHex(Digests.ofValues(values), 0, DIGEST_BYTES);
    }
}

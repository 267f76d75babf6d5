package dev.tactus.internal.secure;

import dev.tactus.internal.file.DiskSync;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** A private key on disk: the line {@code tactus-key 1}, then a line of 64 hex digits. */
public final class KeyFile {
    private static final String FORMAT = "tactus-key";
    private static final String VERSION = "1";
    private static final int MAX_BYTES = 1024;
    private static final Set<PosixFilePermission> EXPOSING = PosixFilePermissions.fromString("----w-rw-");

    private KeyFile() {}

    /**
     * The key in a file, which is first made with {@code fresh} if it is missing. An existing file is never changed.
     *
     * @throws UncheckedIOException with a message that names the file and the cause
     */
    public static byte[] loadOrCreate(Path file, byte[] fresh) {
        try {
            if (Files.notExists(file)) {
                create(file.toAbsolutePath(), fresh);
            }
            byte[] key;
            try (InputStream in = Files.newInputStream(file)) {
                key = parse(in.readNBytes(MAX_BYTES));
            }
            requirePrivate(file);
            return key;
        } catch (IOException e) {
            String cause = e instanceof FileSystemException ? e.toString() : e.getMessage();
            throw new UncheckedIOException("Cannot use the key file " + file + ": " + cause, e);
        }
    }

    /** The key in a file's bytes. A byte-order mark and Windows line ends do no harm. */
    public static byte[] parse(byte[] content) throws IOException {
        String text = new String(content, StandardCharsets.UTF_8).replace("\uFEFF", "");
        String[] words = text.strip().split("\\s+", -1);
        if (words.length < 2 || !words[0].equals(FORMAT) || !words[1].matches("[0-9]{1,9}")) {
            throw new IOException("it is not a Tactus key file");
        }
        if (!words[1].equals(VERSION)) {
            throw new IOException("it has format version " + words[1] + ", and this release reads version " + VERSION);
        }
        if (words.length != 3 || !words[2].matches("[0-9a-fA-F]{64}")) {
            throw new IOException("it is damaged: the key is not 64 hex digits");
        }
        return HexFormat.of().parseHex(words[2]);
    }

    private static void create(Path file, byte[] key) throws IOException {
        Path directory = file.resolveSibling(".");
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory.normalize());
        }
        Path temporary = createPrivate(directory);
        try {
            restrictAcl(temporary);
            String text = FORMAT + " " + VERSION + "\n" + HexFormat.of().formatHex(key) + "\n";
            Files.writeString(temporary, text, StandardOpenOption.WRITE);
            DiskSync.force(temporary);
            publish(temporary, file);
            DiskSync.forceName(file);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** As Files.createTempFile, which fails in any directory if the JVM's locale cannot spell java.io.tmpdir. */
    private static Path createPrivate(Path directory) throws IOException {
        Path file = directory.resolve(".tactus-key" + UUID.randomUUID() + ".tmp");
        FileSystem system = directory.getFileSystem();
        return system.equals(FileSystems.getDefault())
                        && system.supportedFileAttributeViews().contains("posix")
                ? Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                : Files.createFile(file);
    }

    /** A hard link appears whole and never replaces, so two processes that start at once end up with one key. */
    private static void publish(Path temporary, Path file) throws IOException {
        try {
            Files.createLink(file, temporary);
        } catch (FileAlreadyExistsException anotherWasFirst) {
            return;
        } catch (FileSystemException | UnsupportedOperationException noLinks) {
            try {
                Files.move(temporary, file);
            } catch (FileAlreadyExistsException anotherWasFirst) {
                // Another process made the file first, and the caller reads its key.
            }
        }
    }

    private static void restrictAcl(Path file) throws IOException {
        AclFileAttributeView view = Files.getFileAttributeView(file, AclFileAttributeView.class);
        if (view != null && Files.getFileStore(file).supportsFileAttributeView(AclFileAttributeView.class)) {
            view.setAcl(List.of(AclEntry.newBuilder()
                    .setType(AclEntryType.ALLOW)
                    .setPrincipal(view.getOwner())
                    .setPermissions(EnumSet.allOf(AclEntryPermission.class))
                    .build()));
        }
    }

    private static void requirePrivate(Path file) throws IOException {
        if (isExposed(file) && keepsModes(file.toRealPath().resolveSibling("."))) {
            String mode = PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
            throw new IOException("its mode is " + mode + ", so others can read or change it; run chmod 600 on it");
        }
    }

    /** The group may read, since that is how a service or a container is handed a key that another user owns. */
    private static boolean isExposed(Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        return view != null && !Collections.disjoint(view.readAttributes().permissions(), EXPOSING);
    }

    /** FAT and many network shares show one mode for all files, even for a temporary one, which is made private. */
    private static boolean keepsModes(Path directory) throws IOException {
        Path probe;
        try {
            probe = createPrivate(directory);
        } catch (IOException readOnly) {
            return true;
        }
        try {
            return !isExposed(probe);
        } finally {
            Files.deleteIfExists(probe);
        }
    }
}

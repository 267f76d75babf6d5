package dev.tactus.internal.reload;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.zip.CRC32C;

/**
 * A file's size, time and checksum, which together show whether it has changed. The file is found by name and through
 * links, so this works when an editor replaces it, and on mounts that send no notifications.
 *
 * @param checksum of its start, since some file systems keep the time only to the second
 * @param looksWhole whether it is short, and ends with the end of a line
 */
record FileVersion(Kind kind, long size, FileTime modified, long checksum, boolean looksWhole) {
    private static final int CHECKED_BYTES = 64 * 1024;

    enum Kind {
        MISSING,
        /** A directory, a pipe, or a file that may not be read. */
        UNREADABLE,
        FILE
    }

    static FileVersion of(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.isRegularFile() ? read(file, attributes) : without(Kind.UNREADABLE);
        } catch (IOException e) {
            return without(Files.notExists(file) ? Kind.MISSING : Kind.UNREADABLE);
        }
    }

    private static FileVersion read(Path file, BasicFileAttributes attributes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] start = in.readNBytes(CHECKED_BYTES);
            CRC32C crc = new CRC32C();
            crc.update(start);
            boolean looksWhole = start.length > 0 && start.length < CHECKED_BYTES && start[start.length - 1] == '\n';
            return new FileVersion(
                    Kind.FILE, attributes.size(), attributes.lastModifiedTime(), crc.getValue(), looksWhole);
        }
    }

    private static FileVersion without(Kind kind) {
        return new FileVersion(kind, 0, FileTime.fromMillis(0), 0, false);
    }
}

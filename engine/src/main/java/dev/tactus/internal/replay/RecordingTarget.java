package dev.tactus.internal.replay;

import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.filecodec.FileKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a {@link RecordingFile} lies, and how much of it is whole. It opens the file again after a failed write. */
public final class RecordingTarget {
    private final Path name;
    private final Path model;
    private final FileKind kind;
    private final MatchHeader header;
    private @Nullable Path file;
    private long wholeBytes;

    private RecordingTarget(Path name, @Nullable Path file, Path model, FileKind kind, MatchHeader header) {
        this.name = name;
        this.file = file;
        this.model = model;
        this.kind = kind;
        this.header = header;
    }

    /** A new replay, which gets a number if the name is taken. */
    public static RecordingTarget newReplay(Path name, MatchHeader header) {
        return new RecordingTarget(name, null, name, FileKind.REPLAY, header);
    }

    /** A replay that goes on after the first {@code keptBytes} of a file. With 0, it replaces the file. */
    public static RecordingTarget replayAfter(Path file, long keptBytes, MatchHeader header) {
        RecordingTarget target = new RecordingTarget(file, file, file, FileKind.REPLAY, header);
        target.wholeBytes = keptBytes;
        return target;
    }

    /** The journal of a save, with the save's permissions. */
    public static RecordingTarget journal(Path file, Path save, MatchHeader header) {
        return new RecordingTarget(file, file, save, FileKind.JOURNAL, header);
    }

    /** The name that was asked for, until the file has one of its own. It is only for messages, on any thread. */
    Path path() {
        return Objects.requireNonNullElse(file, name);
    }

    MatchWriter open() throws IOException {
        if (file == null) {
            file = Disk.createFree(name);
        }
        if (wholeBytes > 0) {
            return MatchWriter.append(file, wholeBytes);
        }
        MatchWriter writer = MatchWriter.create(file, kind, header);
        Disk.copyPermissions(model, file);
        return writer;
    }

    /** Notes how many bytes of the file are whole records. After a failed write, recording goes on from there. */
    void keep(long bytes) {
        wholeBytes = bytes;
    }
}

package dev.tactus.internal.replay;

import dev.tactus.internal.file.Disk;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.file.MatchWriter;
import dev.tactus.internal.filecodec.FileKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The directory for desync reports and the replays of crashes. It keeps the newest 32, and touches no other file. */
public final class ReportFolder {
    private static final int KEPT = 32;
    private static final Pattern OWN =
            Pattern.compile("desync-tick\\d+(-\\d+)?\\.report|crash-tick\\d+(-\\d+)?\\.replay");

    private record Entry(Path file, long modified) {}

    private ReportFolder() {}

    /**
     * Writes a report, or a crash's replay, and returns its path.
     *
     * @throws java.io.UncheckedIOException with a message that names the file and the cause
     */
    public static Path write(
            Path directory, FileKind kind, long tick, MatchHeader header, MatchWriter.Content content) {
        Path file = directory.resolve(
                kind == FileKind.REPORT ? "desync-tick" + tick + ".report" : "crash-tick" + tick + ".replay");
        try {
            file = Disk.createFree(file);
            try (MatchWriter out = MatchWriter.create(file, kind, header)) {
                content.writeTo(out);
            } catch (IOException e) {
                Disk.discard(file, e);
                throw e;
            }
            prune(directory, file);
            return file;
        } catch (IOException e) {
            throw Disk.failure("write", file, e);
        }
    }

    private static void prune(Path directory, Path newest) throws IOException {
        List<Entry> oldest;
        try (Stream<Path> files = Files.list(directory)) {
            oldest = files.filter(file -> !file.equals(newest)
                            && OWN.matcher(String.valueOf(file.getFileName())).matches())
                    .map(file -> new Entry(file, file.toFile().lastModified()))
                    .sorted(Comparator.comparingLong(Entry::modified).reversed())
                    .skip(KEPT - 1L)
                    .toList();
        }
        for (Entry entry : oldest) {
            Files.deleteIfExists(entry.file());
        }
    }
}

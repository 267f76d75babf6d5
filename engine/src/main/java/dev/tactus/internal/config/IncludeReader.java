package dev.tactus.internal.config;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Reads the assignments of a settings file, with those of each included file in the place of its include. */
final class IncludeReader implements AssignmentScanner.Listener {
    private static final int MAX_MIB = 8;
    private static final int MAX_DEPTH = 16;
    private static final int MAX_INCLUDES = 256;

    private final Predicate<String> isSetting;
    private final Consumer<Path> onFile;
    private final List<Assignment> assignments = new ArrayList<>();

    /** The file that is being scanned, and then those that include it. */
    private final Deque<Path> open = new ArrayDeque<>();

    private int bytesLeft = MAX_MIB << 20;
    private int includes;

    private IncludeReader(Predicate<String> isSetting, Consumer<Path> onFile) {
        this.isSetting = isSetting;
        this.onFile = onFile;
    }

    /** Tells {@code onFile} of each file before it is opened. */
    static List<Assignment> read(Path file, Predicate<String> isSetting, Consumer<Path> onFile) {
        IncludeReader reader = new IncludeReader(isSetting, onFile);
        onFile.accept(file);
        reader.scan(file, "", file.toString());
        return reader.assignments;
    }

    @Override
    public boolean isSetting(String key) {
        return isSetting.test(key);
    }

    @Override
    public void onAssignment(Assignment assignment) {
        assignments.add(assignment);
    }

    @Override
    public void onInclude(String name, String prefix, String origin) {
        Path file = locate(name, origin);
        onFile.accept(file);
        String subject = origin + ": cannot include " + file;
        // Opening a pipe or a device could wait for ever.
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw Hocon.problem(subject, "this is not a regular file.");
        }
        if (open.stream().anyMatch(other -> isSameFile(file, other))) {
            throw Hocon.problem(subject, "it includes itself.");
        }
        if (open.size() > MAX_DEPTH || ++includes > MAX_INCLUDES) {
            throw Hocon.problem(
                    subject, "there can be " + MAX_INCLUDES + " includes at most, nested " + MAX_DEPTH + " deep.");
        }
        scan(file, prefix, subject);
    }

    /** HOCON lets an include leave out the ending {@code .conf}. */
    private Path locate(String name, String origin) {
        Path directory = Objects.requireNonNullElse(open.element().getParent(), Path.of(""));
        try {
            Path file = RawValue.path(directory, name);
            Path withEnding = RawValue.path(directory, name + ".conf");
            return !Files.isRegularFile(file) && Files.exists(withEnding) ? withEnding : file;
        } catch (InvalidPathException e) {
            throw Hocon.problem(origin, "include needs a file's path.");
        }
    }

    private void scan(Path file, String prefix, String subject) {
        String text = decode(bytes(file, subject));
        if (text.indexOf(0) >= 0) {
            throw Hocon.problem(subject, "this is not a text file. Save it as UTF-8.");
        }
        open.push(file);
        AssignmentScanner.scan(file, text, prefix, this);
        open.pop();
    }

    /**
     * Only the byte-order mark of UTF-16 starts with FE or FF, and Java takes the order from it. Bytes that are not UTF-8
     * become U+FFFD, so that they do no harm in a comment.
     */
    private static String decode(byte[] bytes) {
        boolean isUtf16 = bytes.length > 0 && (bytes[0] & 0xfe) == 0xfe;
        return new String(bytes, isUtf16 ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8)
                .replaceAll("(?m)^\ufeff+", "")
                .replaceAll("\r\n?", "\n");
    }

    private byte[] bytes(Path file, String subject) {
        if (Files.isDirectory(file)) {
            throw Hocon.problem(subject, "this is a directory, not a configuration file.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(bytesLeft + 1);
            bytesLeft -= bytes.length;
            if (bytesLeft < 0) {
                throw Hocon.problem(
                        subject, "a configuration file can have " + MAX_MIB + " MiB at most, with its includes.");
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw Hocon.problem(subject, "there is no such file.");
        } catch (AccessDeniedException e) {
            throw Hocon.problem(subject, "no permission to read the file.");
        } catch (IOException e) {
            throw Hocon.problem(subject, "cannot read the file: " + e.getMessage());
        }
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException e) {
            // Reading the file reports this.
            return false;
        }
    }
}

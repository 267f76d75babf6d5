package dev.tactus.internal.console;

import dev.tactus.game.Limits;
import dev.tactus.internal.file.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a match's parameters from a file that an operator has named. */
public final class ParameterFile {
    private ParameterFile() {}

    /** The file's bytes as they are. It throws {@link IllegalArgumentException} with a message for the operator. */
    public static byte[] read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(Limits.PARAMETER_BYTES + 1);
            if (bytes.length > Limits.PARAMETER_BYTES) {
                throw new IllegalArgumentException(
                        "Cannot load " + file + ": parameters have at most " + Limits.PARAMETER_BYTES + " bytes.");
            }
            return bytes;
        } catch (IOException e) {
            throw new IllegalArgumentException(Disk.failure("load", file, e).getMessage(), e);
        }
    }
}

package dev.tactus.internal.config;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads text as editors save it: UTF-8 or UTF-16, with or without a byte-order mark, with any line ends. */
final class TextFile {
    private static final int MAX_MIB = 8;

    private TextFile() {}

    /** Bytes that are not UTF-8 become U+FFFD, so that they do no harm in a comment. */
    static String read(Path file) {
        byte[] bytes = bytes(file);
        String text = new String(bytes, charset(bytes));
        if (text.indexOf(0) >= 0) {
            throw new IllegalArgumentException(file + ": this is not a text file. Save it as UTF-8.");
        }
        return text.replaceAll("(?m)^\ufeff+", "").replace("\r\n", "\n").replace('\r', '\n');
    }

    private static byte[] bytes(Path file) {
        if (Files.isDirectory(file)) {
            throw new IllegalArgumentException(file + ": this is a directory, not a configuration file.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes((MAX_MIB << 20) + 1);
            if (bytes.length > MAX_MIB << 20) {
                throw new IllegalArgumentException(
                        file + ": a configuration file can have " + MAX_MIB + " MiB at most.");
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw new IllegalArgumentException(file + ": there is no such file.", e);
        } catch (AccessDeniedException e) {
            throw new IllegalArgumentException(file + ": no permission to read the file.", e);
        } catch (IOException e) {
            throw new IllegalArgumentException(file + ": cannot read the file: " + e.getMessage(), e);
        }
    }

    private static Charset charset(byte[] bytes) {
        if (bytes.length < 2) {
            return StandardCharsets.UTF_8;
        }
        int first = bytes[0] & 0xff;
        int second = bytes[1] & 0xff;
        if ((first == 0xff && second == 0xfe) || (first != 0 && second == 0)) {
            return StandardCharsets.UTF_16LE;
        }
        if ((first == 0xfe && second == 0xff) || (first == 0 && second != 0)) {
            return StandardCharsets.UTF_16BE;
        }
        return StandardCharsets.UTF_8;
    }
}

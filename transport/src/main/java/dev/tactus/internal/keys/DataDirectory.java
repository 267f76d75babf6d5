package dev.tactus.internal.keys;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds where the operating system wants programs to keep a user's data. */
final class DataDirectory {
    private DataDirectory() {}

    /** The directory, or empty for a user without a home. {@code XDG_DATA_HOME} overrides it on every system. */
    static Optional<Path> find(String osName, String userHome, Map<String, String> environment) {
        Optional<Path> home = absolute(userHome).or(() -> absolute(environment.get("HOME")));
        Optional<Path> usual;
        if (osName.startsWith("Windows")) {
            usual = absolute(environment.get("APPDATA")).or(() -> home.map(path -> path.resolve("AppData/Roaming")));
        } else {
            usual = home.map(
                    path -> path.resolve(osName.startsWith("Mac") ? "Library/Application Support" : ".local/share"));
        }
        return absolute(environment.get("XDG_DATA_HOME")).or(() -> usual);
    }

    private static Optional<Path> absolute(@Nullable String text) {
        try {
            return Optional.ofNullable(text).map(Path::of).filter(Path::isAbsolute);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}

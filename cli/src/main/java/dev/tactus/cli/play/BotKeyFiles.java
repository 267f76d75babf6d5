package dev.tactus.cli.play;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;
import java.util.UUID;

/** Names the key file of a bot. Existing directories depend on these names, so the scheme must not change. */
final class BotKeyFiles {
    private static final int MAX_READABLE_CHARS = 24;

    private BotKeyFiles() {}

    /**
     * A file directly in the directory, whatever the name holds. Its readable start is only a help to people: the digest
     * after it is what keeps names apart, also on a disk that ignores case.
     */
    static Path of(Path directory, String name) {
        String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
        String readable =
                composed.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        String start =
                readable.isEmpty() ? "bot" : readable.substring(0, Math.min(readable.length(), MAX_READABLE_CHARS));
        UUID digest = UUID.nameUUIDFromBytes(composed.getBytes(StandardCharsets.UTF_8));
        return directory.resolve(start + "-" + digest.toString().replace("-", "") + ".key");
    }
}

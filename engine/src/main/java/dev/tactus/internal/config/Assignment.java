package dev.tactus.internal.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * One {@code key = value} of a file, as it was written.
 *
 * @param key with the names of the blocks around it, joined by dots
 * @param appends whether it has {@code +=} in place of {@code =}
 * @param tokens the value's HOCON text in pieces, of which each substitution is one
 * @param touchesComment whether a comment starts directly after unquoted text, as in {@code abc#123}
 * @param scope the blocks around the include that brought its file in, with a dot after each
 */
record Assignment(
        String key, boolean appends, List<String> tokens, boolean touchesComment, String scope, Path file, int line) {
    static boolean isSubstitution(String token) {
        return token.startsWith("${");
    }

    boolean hasSubstitution() {
        return tokens.stream().anyMatch(Assignment::isSubstitution);
    }

    String origin() {
        return file + ":" + line;
    }

    Path directory() {
        return Objects.requireNonNullElse(file.getParent(), Path.of(""));
    }

    /** Shows no value, which may be a password. */
    @Override
    public String toString() {
        return origin();
    }
}

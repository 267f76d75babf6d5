package dev.tactus.arena;

import java.nio.charset.StandardCharsets;

/** What counts as a line of chat. The ranges are spelled out because Unicode's tables differ between JVMs. */
final class ChatValidator {
    private ChatValidator() {}

    static boolean isLine(String text) {
        return !text.isEmpty()
                && text.getBytes(StandardCharsets.UTF_8).length <= InputWriter.LINE_BYTES
                && text.codePoints().allMatch(ChatValidator::isText);
    }

    private static boolean isText(int c) {
        boolean control = c < 0x20 || (c >= 0x7F && c <= 0x9F);
        boolean lineBreakOrDirectionControl = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        // Bytes that are not UTF-8 decode to U+FFFD.
        boolean malformed = c == 0xFFFD || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE);
        return !control && !lineBreakOrDirectionControl && !malformed;
    }
}

package dev.tactus.internal.config;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts quotes around an address that lacks them, as in {@code relay.address = example.org:7777}. HOCON refuses the colon,
 * so no valid file changes its meaning.
 */
final class BareAddresses {
    private static final String URL = "https?://[\\w.-]++(?::\\d++)?/?";
    private static final String ADDRESS = "(?:" + URL + "|[\\w.-]++:\\d++)";
    private static final String LIST = "\\[\\h*+" + ADDRESS + "(?:\\h*+,\\h*+" + ADDRESS + "){0,63}\\h*+]";
    private static final String URLS = URL + "(?:\\h*+,\\h*+" + URL + "){1,63}";

    /** Strings and comments are matched only to pass over them. */
    private static final Pattern PART = Pattern.compile(
            "\"\"\".*?\"{3,}|\"(?:[^\"\\\\]++|\\\\.)*+\"?|(?:#|//)[^\\n]*+"
                    + "|(\\b(?:address|etcd)\\h*+(?:\\+?=|:)\\h*+)(" + LIST + "|" + URLS + "|" + ADDRESS
                    + ")(?=[\\s}]|$)",
            Pattern.DOTALL | Pattern.CASE_INSENSITIVE);

    private BareAddresses() {}

    static String quote(String text) {
        return PART.matcher(text)
                .replaceAll(part -> Matcher.quoteReplacement(
                        part.group(1) == null ? part.group() : part.group(1) + '"' + part.group(2) + '"'));
    }
}

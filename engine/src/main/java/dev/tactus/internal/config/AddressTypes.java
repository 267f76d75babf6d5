package dev.tactus.internal.config;

import static dev.tactus.internal.config.ValueType.require;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value types that name machines. Nothing is looked up here. */
public final class AddressTypes {
    private static final int MAX_PORT = 65_535;
    private static final String NAME_OR_IPV4 = "[A-Za-z0-9._-]{1,253}";
    private static final String IPV6 = "(?:[0-9A-Fa-f]{0,4}:){2,8}[0-9A-Fa-f.]{0,15}(?:%[\\w.-]{1,32})?";
    private static final String AUTHORITY =
            "(?<host>(?![0-9]+(?:$|[:/]))" + NAME_OR_IPV4 + "|\\[" + IPV6 + "])(?::(?<port>[0-9]{1,5}))?";
    private static final Pattern HOST = Pattern.compile(NAME_OR_IPV4 + "|" + IPV6 + "|\\[" + IPV6 + "]");
    private static final Pattern HOST_AND_PORT = Pattern.compile(AUTHORITY + "|" + IPV6);
    private static final Pattern ENDPOINT = Pattern.compile("(?i)(?:(?<scheme>https?)://)?" + AUTHORITY + "/?");
    /** Brackets belong to an item only around an IPv6 address. Others are the list's own. */
    private static final Pattern ENDPOINT_ITEM = Pattern.compile("(?:\\[" + IPV6 + "]|[^\\s,;\"\\[\\]]++)++");

    private AddressTypes() {}

    /** A host name or an address, without a port. */
    public static ValueType<String> host() {
        return new ValueType<>(
                "an address or host name without a port",
                raw -> raw.text().strip(),
                value -> {
                    require(HOST.matcher(value).matches());
                    return value.startsWith("[") ? value.substring(1, value.length() - 1) : value;
                },
                value -> value);
    }

    /** A host name or an address, with or without a port. An IPv6 address is kept in brackets. */
    public static ValueType<String> hostAndPort() {
        return new ValueType<>(
                "HOST, HOST:PORT or [IPV6]:PORT",
                raw -> raw.text().strip(),
                value -> {
                    Matcher form = HOST_AND_PORT.matcher(value);
                    require(form.matches() && hasUsablePort(form));
                    return form.group("host") == null ? "[" + value + "]" : value;
                },
                value -> value,
                true);
    }

    /** URLs without a path. One that has no scheme gets {@code http}, and one that has no port gets the default. */
    public static ValueType<List<String>> endpoints(int maxCount, int defaultPort) {
        return new ValueType<>(
                "a list of up to " + maxCount + " URLs such as https://HOST:" + defaultPort,
                raw -> TextTypes.listItems(raw, ENDPOINT_ITEM),
                value -> {
                    if (value.size() > maxCount) {
                        throw new ValueType.BadPartException("a list of " + value.size());
                    }
                    if (value.stream().anyMatch(item -> item.contains("@"))) {
                        throw new ValueType.BadPartException("one with a login in it, which has settings of its own");
                    }
                    return value.stream()
                            .map(item -> endpoint(item, defaultPort))
                            .distinct()
                            .toList();
                },
                List::toString,
                true);
    }

    /** A {@code bind} from which a value of {@link #hostAndPort} can be reached. */
    public static String bindToReach(String hostAndPort) {
        if (hostAndPort.startsWith("[")) {
            // An IPv6 loopback socket would shut out the host's own player, who joins at 127.0.0.1.
            return "::";
        }
        return hostAndPort.matches("(?i)(localhost|127\\.[0-9.]+)(:.*)?") ? "127.0.0.1" : "0.0.0.0";
    }

    private static String endpoint(String item, int defaultPort) {
        Matcher form = ENDPOINT.matcher(item);
        if (!form.matches() || !hasUsablePort(form)) {
            throw new ValueType.BadPartException("one with " + RawValue.of(item).describe());
        }
        String scheme = Optional.ofNullable(form.group("scheme")).orElse("http").toLowerCase(Locale.ROOT);
        return scheme + "://" + form.group("host") + ":" + (form.group("port") == null ? defaultPort : port(form));
    }

    private static boolean hasUsablePort(Matcher form) {
        return form.group("port") == null || (port(form) >= 1 && port(form) <= MAX_PORT);
    }

    private static int port(Matcher form) {
        return Integer.parseInt(form.group("port"));
    }
}

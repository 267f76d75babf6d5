package dev.tactus.internal.config;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Tells a user's environment variables from those that a container platform sets. */
public final class Environment {
    /** Starts the name of each variable that stands for a setting. */
    public static final String PREFIX = "TACTUS_";

    private static final Pattern PORT_VARIABLE = Pattern.compile(PREFIX + "(.*_)?PORT");
    private static final Pattern LINK_ADDRESS = Pattern.compile("(?i)(tcp|udp|sctp)://.*");

    private Environment() {}

    /**
     * The variables without those such as {@code TACTUS_PORT=udp://10.0.0.5:7777}, which Kubernetes and Docker's links set
     * for a service named tactus or tactus-something. No other variable of theirs resembles a setting.
     */
    public static SortedMap<String, String> withoutLinks(Map<String, String> variables) {
        SortedMap<String, String> kept = new TreeMap<>(variables);
        kept.entrySet()
                .removeIf(variable -> PORT_VARIABLE.matcher(variable.getKey()).matches()
                        && LINK_ADDRESS.matcher(variable.getValue()).matches());
        return kept;
    }
}

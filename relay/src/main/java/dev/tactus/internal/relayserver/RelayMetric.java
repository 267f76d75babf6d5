package dev.tactus.internal.relayserver;

import java.util.Locale;

/** What a relay counts. */
public enum RelayMetric {
    HOSTS("Hosts that are registered."),
    GUESTS("Guests that have a place."),
    FORWARDED_DATAGRAMS("Datagrams passed between hosts and guests."),
    FORWARDED_BYTES("Their bytes of UDP payload."),
    RATE_DROPS("Datagrams dropped by a limit on bytes."),
    UNROUTABLE_DROPS("Datagrams to forward whose sender or receiver is not registered."),
    MALFORMED_DROPS("Datagrams that are not of the relay's protocol."),
    SHED_REQUESTS("Requests ignored by a limit on answers or on signature checks."),
    SEND_FAILURES("Datagrams that the system did not take."),
    LIMIT_REFUSALS("Requests refused by a limit on hosts or guests."),
    HOST_REFUSALS("Registrations refused for their secret, proof or expiry."),
    TAKEOVERS("Invites that passed from a silent host to another."),
    ADDRESS_CHANGES("Hosts that moved to another address.");

    private final String help;

    RelayMetric(String help) {
        this.help = help;
    }

    /** Whether it only grows. */
    public boolean isCounter() {
        return this != HOSTS && this != GUESTS;
    }

    /** Its name for Prometheus, which adds {@code _total} to that of a counter. */
    public String metricName() {
        return "tactus_relay_" + name().toLowerCase(Locale.ROOT);
    }

    /** What it counts, as a sentence. */
    public String help() {
        return help;
    }
}

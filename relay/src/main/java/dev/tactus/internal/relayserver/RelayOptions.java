package dev.tactus.internal.relayserver;

/**
 * How a relay is set up.
 *
 * @param hostSecret what a host must have as {@code relay.secret}, or the empty string if anybody may host
 */
public record RelayOptions(RelayLimits limits, String hostSecret) {
    /** The default limits, and no secret. */
    public static final RelayOptions DEFAULTS = new RelayOptions(RelayLimits.DEFAULTS, "");

    @Override
    public String toString() {
        return limits + (hostSecret.isEmpty() ? ", open to all hosts" : ", with a secret for hosts");
    }
}

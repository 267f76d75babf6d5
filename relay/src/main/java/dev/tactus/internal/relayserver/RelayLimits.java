package dev.tactus.internal.relayserver;

/**
 * How much a relay takes on. An IPv6 /64 counts as one address. Rates are bytes of UDP payload a second, and allow a
 * burst of a quarter of a second, which must hold the largest datagram.
 *
 * <p>Two more limits follow from these. Each second, one address gets 4 answers for each host and guest that it may
 * have, and at least 100. Its requests with a valid cookie have a second budget of that size, so requests that are
 * forged in its name cannot use that one up.
 *
 * @param hosts registrations in all
 * @param hostsPerAddress registrations from one address
 * @param guests guests in all
 * @param guestsPerHost guests of one invite
 * @param guestsPerAddress guests from one address
 * @param toGuestRate what a host may send to one guest
 * @param fromGuestRate what one guest may send to its host
 * @param addressRate what all hosts and guests at one address may send
 * @param totalRate what the relay forwards in all
 */
public record RelayLimits(
        int hosts,
        int hostsPerAddress,
        int guests,
        int guestsPerHost,
        int guestsPerAddress,
        long toGuestRate,
        long fromGuestRate,
        long addressRate,
        long totalRate) {
    /** The limits of {@code tactus relay}. */
    public static final RelayLimits DEFAULTS =
            new RelayLimits(2000, 16, 10_000, 1024, 128, 2_000_000, 250_000, 12_500_000, 125_000_000);

    /** The same with other limits for one address. */
    public RelayLimits withPerAddress(int hostCount, int guestCount, long rate) {
        return new RelayLimits(
                hosts, hostCount, guests, guestsPerHost, guestCount, toGuestRate, fromGuestRate, rate, totalRate);
    }
}

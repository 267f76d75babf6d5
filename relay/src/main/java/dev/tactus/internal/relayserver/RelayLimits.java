package dev.tactus.internal.relayserver;

/**
 * How much a relay takes on. An IPv6 /64 counts as one address. Rates are bytes of UDP payload a second, and allow a
 * burst of a quarter of a second.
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
    /** The most that any count may be. */
    public static final int MAX_COUNT = 1_000_000;

    /** The least that any rate may be, so that a burst holds the largest datagram. */
    public static final long MIN_RATE = 8000;

    /** The limits of {@code tactus relay}. */
    public static final RelayLimits DEFAULTS =
            new RelayLimits(2000, 16, 10_000, 1024, 128, 2_000_000, 250_000, 12_500_000, 125_000_000);

    /** Refuses values out of range. */
    public RelayLimits {
        for (int count : new int[] {hosts, hostsPerAddress, guests, guestsPerHost, guestsPerAddress}) {
            if (count < 1 || count > MAX_COUNT) {
                throw new IllegalArgumentException(
                        "A relay's limit on hosts or guests must be from 1 to " + MAX_COUNT + ", not " + count);
            }
        }
        for (long rate : new long[] {toGuestRate, fromGuestRate, addressRate, totalRate}) {
            if (rate < MIN_RATE) {
                throw new IllegalArgumentException("A relay's limit on a rate must be at least " + MIN_RATE * Byte.SIZE
                        + " bits a second, not " + rate * Byte.SIZE);
            }
        }
    }

    /** The same with other limits for one address. */
    public RelayLimits withPerAddress(int hostCount, int guestCount, long rate) {
        return new RelayLimits(
                hosts, hostCount, guests, guestsPerHost, guestCount, toGuestRate, fromGuestRate, rate, totalRate);
    }
}

package dev.tactus.cli.serve;

import dev.tactus.bench.harness.OptionRanges;
import dev.tactus.cli.command.OptionConverters;
import dev.tactus.internal.relayserver.RelayLimits;
import picocli.CommandLine.Option;

/** The options that set a relay's limits. */
final class RelayLimitOptions {
    private static final int MAX_COUNT = 1_000_000;

    /** At this rate a burst still holds the largest datagram. */
    private static final long MIN_BITS_PER_SECOND = 64_000;

    private static final long MAX_BITS_PER_SECOND = 100_000_000_000L;

    @Option(names = "--max-hosts", paramLabel = "N", description = "Registered hosts in all. Default: 2000.")
    private int hosts = RelayLimits.DEFAULTS.hosts();

    @Option(names = "--max-hosts-per-address", paramLabel = "N", description = "Hosts at one address. Default: 16.")
    private int hostsPerAddress = RelayLimits.DEFAULTS.hostsPerAddress();

    @Option(names = "--max-guests", paramLabel = "N", description = "Guests in all. Default: 10000.")
    private int guests = RelayLimits.DEFAULTS.guests();

    @Option(names = "--max-guests-per-host", paramLabel = "N", description = "Guests of one host. Default: 1024.")
    private int guestsPerHost = RelayLimits.DEFAULTS.guestsPerHost();

    @Option(names = "--max-guests-per-address", paramLabel = "N", description = "Guests at one address. Default: 128.")
    private int guestsPerAddress = RelayLimits.DEFAULTS.guestsPerAddress();

    @Option(
            names = "--max-rate-to-guest",
            paramLabel = "BITS",
            converter = OptionConverters.Rate.class,
            description = "Bits a second from a host to one guest. Default: 16Mbit.")
    private long toGuestRate = RelayLimits.DEFAULTS.toGuestRate() * Byte.SIZE;

    @Option(
            names = "--max-rate-from-guest",
            paramLabel = "BITS",
            converter = OptionConverters.Rate.class,
            description = "Bits a second from one guest. Default: 2Mbit.")
    private long fromGuestRate = RelayLimits.DEFAULTS.fromGuestRate() * Byte.SIZE;

    @Option(
            names = "--max-rate-per-address",
            paramLabel = "BITS",
            converter = OptionConverters.Rate.class,
            description = "Bits a second from one address. Default: 100Mbit.")
    private long addressRate = RelayLimits.DEFAULTS.addressRate() * Byte.SIZE;

    @Option(
            names = "--max-rate",
            paramLabel = "BITS",
            converter = OptionConverters.Rate.class,
            description = "Bits a second in all. Default: 1Gbit.")
    private long totalRate = RelayLimits.DEFAULTS.totalRate() * Byte.SIZE;

    RelayLimits limits() {
        return new RelayLimits(
                count("--max-hosts", hosts),
                count("--max-hosts-per-address", hostsPerAddress),
                count("--max-guests", guests),
                count("--max-guests-per-host", guestsPerHost),
                count("--max-guests-per-address", guestsPerAddress),
                bytes("--max-rate-to-guest", toGuestRate),
                bytes("--max-rate-from-guest", fromGuestRate),
                bytes("--max-rate-per-address", addressRate),
                bytes("--max-rate", totalRate));
    }

    private static int count(String option, int value) {
        OptionRanges.check(option, value, 1, MAX_COUNT);
        return value;
    }

    private static long bytes(String option, long bitsPerSecond) {
        OptionRanges.check(option, bitsPerSecond, MIN_BITS_PER_SECOND, MAX_BITS_PER_SECOND);
        return bitsPerSecond / Byte.SIZE;
    }
}

package dev.tactus.bench.harness;

import dev.tactus.config.Settings;
import java.net.InetSocketAddress;
import java.util.Optional;

/** Addresses and settings that keep a benchmark on free loopback ports. */
public final class BenchLoopback {
    private static final String HOST = "127.0.0.1";

    private BenchLoopback() {}

    /** The loopback socket address with this port. */
    @SuppressWarnings("AddressSelection") // A literal has one address.
    public static InetSocketAddress address(int port) {
        return new InetSocketAddress(HOST, port);
    }

    /** The {@code host:port} text that a client joins. */
    public static String name(int port) {
        return HOST + ":" + port;
    }

    /** The shipped settings on a free port, with a throwaway key and a hash check every second as at the default rate. */
    public static Settings server(int tickRate, int players, long seed) {
        return Settings.defaults()
                .with(Settings.BIND, HOST)
                .with(Settings.PORT, 0)
                .with(Settings.SERVER_KEY_FILE, Optional.empty())
                .with(Settings.TICK_RATE, tickRate)
                .with(Settings.HASH_INTERVAL, tickRate)
                .with(Settings.MAX_PLAYERS, players)
                .with(Settings.SEED, Optional.of(seed));
    }
}

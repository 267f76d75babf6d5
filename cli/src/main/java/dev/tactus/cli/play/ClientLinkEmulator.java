package dev.tactus.cli.play;

import dev.tactus.arena.window.LinkEmulatorControl;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.emulator.LinkEmulator;
import dev.tactus.cli.output.Formats;
import dev.tactus.internal.address.HostAndPort;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** A {@link LinkEmulator} between one client and its server, with no lag or loss at first. Thread-safe. */
public final class ClientLinkEmulator implements LinkEmulatorControl, AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    private final LinkEmulator emulator;
    private final HostAndPort server;

    private ClientLinkEmulator(LinkEmulator emulator, HostAndPort server) {
        this.emulator = emulator;
        this.server = server;
    }

    /** Starts the emulator. Returns null for an unknown host, so that the client dials it and reports the error. */
    @SuppressWarnings("AddressSelection") // An emulator forwards to one address, so it takes the host's first.
    public static @Nullable ClientLinkEmulator to(HostAndPort server) {
        InetSocketAddress address = new InetSocketAddress(server.host(), server.port());
        if (address.isUnresolved()) {
            return null;
        }
        return new ClientLinkEmulator(
                LinkEmulator.open(new InetSocketAddress(LOOPBACK, 0), address, EmulatedConditions.of(0, 0, 0), 1),
                server);
    }

    /** What the client dials in place of the server. */
    public String address() {
        return Formats.address(LOOPBACK, emulator.port());
    }

    /** Throws if the emulator has stopped working. */
    public void check() {
        emulator.check();
    }

    @Override
    public void degrade(int lagMs, int lossPercent) {
        emulator.set(EmulatedConditions.of(lagMs, lossPercent, 0));
    }

    @Override
    public String explain(String message) {
        return message.replace(address(), server.toString());
    }

    @Override
    public void close() {
        emulator.close();
    }
}

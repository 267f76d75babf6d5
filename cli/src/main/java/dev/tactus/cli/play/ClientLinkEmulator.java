package dev.tactus.cli.play;

import dev.tactus.arena.window.LinkEmulatorControl;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.emulator.LinkEmulator;
import dev.tactus.cli.output.Formats;
import dev.tactus.internal.address.HostAndPort;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** A relay on loopback between one client and its server, which adds nothing until it is told to. Thread-safe. */
public final class ClientLinkEmulator implements LinkEmulatorControl, AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    private final LinkEmulator emulator;
    private final HostAndPort server;

    private ClientLinkEmulator(LinkEmulator emulator, HostAndPort server) {
        this.emulator = emulator;
        this.server = server;
    }

    /** Starts relaying. For a host that cannot be found it returns null, and a client that dials that says why. */
    @SuppressWarnings("AddressSelection") // A relay leads to one address, so it takes the host's first.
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

    /** Throws if the relay has stopped working. */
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

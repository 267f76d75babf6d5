package dev.tactus.cli.play;

import dev.tactus.arena.window.LinkEmulatorControl;
import dev.tactus.bench.emulator.EmulatedConditions;
import dev.tactus.bench.emulator.LinkEmulator;
import dev.tactus.cli.output.Text;
import dev.tactus.internal.address.HostAndPort;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** A relay on loopback between one client and its server, which adds nothing until it is told to. Thread-safe. */
public final class RelayDetour implements LinkEmulatorControl, AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    private final LinkEmulator relay;
    private final HostAndPort server;

    private RelayDetour(LinkEmulator relay, HostAndPort server) {
        this.relay = relay;
        this.server = server;
    }

    /** Starts relaying. For a host that cannot be found it returns null, and a client that dials that says why. */
    @SuppressWarnings("AddressSelection") // A relay leads to one address, so it takes the host's first.
    public static @Nullable RelayDetour to(HostAndPort server) {
        InetSocketAddress address = new InetSocketAddress(server.host(), server.port());
        if (address.isUnresolved()) {
            return null;
        }
        return new RelayDetour(
                LinkEmulator.open(new InetSocketAddress(LOOPBACK, 0), address, EmulatedConditions.of(0, 0, 0), 1),
                server);
    }

    /** What the client dials in place of the server. */
    public String address() {
        return Text.address(LOOPBACK, relay.port());
    }

    /** Throws if the relay has stopped working. */
    public void check() {
        relay.check();
    }

    @Override
    public void degrade(int lagMs, int lossPercent) {
        relay.set(EmulatedConditions.of(lagMs, lossPercent, 0));
    }

    @Override
    public String explain(String message) {
        return message.replace(address(), server.toString());
    }

    @Override
    public void close() {
        relay.close();
    }
}

package dev.tactus.internal.connection;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.keys.KeyDirectory;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.KeyLease;
import dev.tactus.internal.platform.KeyOwner;
import dev.tactus.internal.platform.PlainSocket;
import dev.tactus.internal.platform.RemoteServer;
import dev.tactus.internal.platform.ReservedPort;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * The platform of one client. Background clients of a JVM share a driver and a network thread, and an inline client has
 * its own driver. The network thread calls {@link #locate}, and any thread may call the other methods.
 */
@ThreadSafe
public final class AeronClientPlatform extends AeronPlatform implements ClientPlatform {
    private final RemoteServer server;

    private AeronClientPlatform(HostAndPort address, Settings settings) {
        super(NetworkResources.forClient(settings.get(Settings.THREADING)), settings.get(Settings.IDLE));
        server = locate(address.toString());
    }

    /**
     * Makes the platform without touching the network.
     *
     * @throws IllegalArgumentException if the address is malformed
     * @throws java.io.UncheckedIOException if an inline client's driver cannot start
     */
    public static ClientPlatform create(String hostAndPort, Settings settings) {
        AeronClientPlatform platform = new AeronClientPlatform(HostAndPort.parse(hostAndPort), settings);
        if (settings.get(Settings.THREADING) == Threading.INLINE) {
            try {
                // Starts the driver now, so that it does not delay the game's first poll.
                platform.network.driver();
            } catch (RuntimeException | Error e) {
                platform.close();
                throw e;
            }
        }
        return platform;
    }

    @Override
    public RemoteServer server() {
        return server;
    }

    @Override
    public PlainSocket socket() {
        return dialling;
    }

    @Override
    public ReservedPort reservePort(String bind, int port) {
        return new BoundPort(bind, port);
    }

    @Override
    public Optional<KeyLease> leaseDefaultKey(KeyOwner owner, byte[] fresh) {
        return KeyDirectory.of(owner.gameId()).lease(owner, fresh);
    }

    @Override
    public boolean idle(long timeoutNs) {
        if (isClosed()) {
            LockSupport.parkNanos(timeoutNs);
        } else {
            await(timeoutNs);
        }
        return !Thread.currentThread().isInterrupted();
    }

    @Override
    public void start(Agent agent) {
        run(agent, dialling, task -> {});
    }

    @Override
    void onStopped() {}
}

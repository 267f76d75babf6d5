package dev.tactus.internal.connection;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.address.AddressResolver;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.keys.KeyDirectory;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.KeyLease;
import dev.tactus.internal.platform.KeyOwner;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.thread.ThreadSafe;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * The platform of one client. Background clients of a JVM share a driver and a network thread, and an inline client has
 * its own driver. The network thread calls {@link #dial}, and any thread may call the other methods.
 */
@ThreadSafe
public final class AeronClientPlatform extends AeronPlatform implements ClientPlatform {
    private final String serverName;
    private final Dialer dialer;

    private AeronClientPlatform(HostAndPort server, Settings settings) {
        super(NetworkResources.forClient(settings.get(Settings.THREADING)), settings.get(Settings.IDLE));
        serverName = server.toString();
        dialer = new Dialer(network, new AddressResolver(server), random, counters());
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
    public String serverName() {
        return serverName;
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
        run(agent, dialer, dialer::attach);
    }

    @Override
    public Channel dial(Lane lane, Receiver receiver) {
        return dialer.dial(lane, receiver);
    }

    @Override
    public String dialProblem() {
        return dialer.problem();
    }

    @Override
    void onStopped() {}
}

package dev.tactus.internal.connection;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.keys.KeyDirectory;
import dev.tactus.internal.path.GuestPaths;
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
    private final Settings settings;
    private final RemoteServer server;
    private final Runnable prepareHosting;

    private AeronClientPlatform(String addressOrCode, Settings settings, Runnable prepareHosting) {
        super(NetworkResources.forClient(settings.get(Settings.THREADING)), settings.get(Settings.IDLE));
        this.settings = settings;
        this.prepareHosting = prepareHosting;
        try {
            server = locate(addressOrCode);
            if (settings.get(Settings.THREADING) == Threading.INLINE) {
                // Starts the driver now, so that it does not delay the game's first poll.
                network.driver();
            }
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /**
     * Makes the platform without touching the network.
     *
     * @throws IllegalArgumentException if the address is malformed, or the code is mistyped or has no relay
     * @throws java.io.UncheckedIOException if an inline client's driver cannot start
     */
    public static ClientPlatform create(String addressOrCode, Settings settings) {
        return create(addressOrCode, settings, () -> {});
    }

    /** As {@link #create(String, Settings)}. A worker runs {@code prepareHosting} whenever a port has been reserved. */
    public static ClientPlatform create(String addressOrCode, Settings settings, Runnable prepareHosting) {
        GuestPaths.requireHidden(addressOrCode, settings);
        return new AeronClientPlatform(addressOrCode, settings, prepareHosting);
    }

    @Override
    public RemoteServer locate(String addressOrCode) {
        return GuestPaths.codeIn(addressOrCode, settings)
                .<RemoteServer>map(code -> dialling.add(new InviteDialer(this, settings, code)))
                .orElseGet(() -> super.locate(addressOrCode));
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
        ReservedPort reserved = new BoundPort(bind, port);
        slowWork().execute(prepareHosting);
        return reserved;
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
            await(network.loop.sleepBeforeFrameNs(timeoutNs));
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

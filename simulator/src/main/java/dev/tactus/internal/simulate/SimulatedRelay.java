package dev.tactus.internal.simulate;

import dev.tactus.config.Settings;
import dev.tactus.internal.relayserver.RelayCore;
import dev.tactus.internal.relayserver.RelayMetric;
import dev.tactus.internal.relayserver.RelayOptions;
import dev.tactus.internal.simnet.DatagramNode;
import dev.tactus.internal.simnet.SimulatedNetwork;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The real relay, on a machine of a simulated network. */
public final class SimulatedRelay {
    private static final long FIRST_EPOCH_S = 1_800_000_000L;
    private static final int SECRET_BYTES = 16;

    private final SimulatedNetwork network;
    private final RelayOptions options;
    private DatagramNode node;
    private RelayCore core;

    /** Starts a relay on a new machine with a perfect link. */
    public SimulatedRelay(SimulatedNetwork network, RelayOptions options) {
        this.network = network;
        this.options = options;
        node = network.newDatagramNode();
        core = start();
    }

    /** Its machine, which is another after a restart. */
    public DatagramNode node() {
        return node;
    }

    /** These settings with this relay's address. */
    public Settings addTo(Settings settings) {
        return settings.with(Settings.RELAY_ADDRESS, Optional.of(node.name()));
    }

    /** Kills the relay, unless it is dead, and starts another at its address. */
    public void restart() {
        node = network.replace(node);
        core = start();
    }

    /** A count since the last start. */
    public long count(RelayMetric metric) {
        return core.metrics().get(metric);
    }

    private RelayCore start() {
        byte[] secret = new byte[SECRET_BYTES];
        node.randomBytes(secret);
        RelayCore started = new RelayCore(
                options,
                node,
                Runnable::run,
                secret,
                () -> FIRST_EPOCH_S + TimeUnit.NANOSECONDS.toSeconds(network.elapsedNs()),
                node.nowNs());
        node.start(
                (datagram, offset, length, source, nowNs) -> {
                    started.onDatagram(datagram, offset, length, source, nowNs);
                    return true;
                },
                started::work);
        return started;
    }
}

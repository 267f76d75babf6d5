package dev.tactus.internal.discovery;

import dev.tactus.config.Settings;
import dev.tactus.internal.loop.AgentTask;
import dev.tactus.internal.loop.EventLoop;
import dev.tactus.internal.loop.SocketReader;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.thread.ThreadSafe;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.DatagramChannel;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/**
 * Hears a LAN's broadcast queries for one server, on a port that it shares with the machine's other servers. It sends
 * nothing and joins no multicast group: the server answers from its own port, which tells the searcher where to join.
 *
 * <p>The host's thread calls {@link #start} before the network thread runs. Any thread may call {@link #close}.
 */
@ThreadSafe
public final class DiscoveryListener implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(DiscoveryListener.class.getName());
    private static final long SCAN_GAP_NS = 1_000_000_000L;

    private final InetAddress bound;
    private final boolean isEnabled;
    private volatile @Nullable DatagramChannel socket;
    private volatile List<LocalNetwork> networks = List.of();
    private CompletableFuture<Void> scan = CompletableFuture.completedFuture(null);
    private long scannedNs = System.nanoTime();

    /** For a server that is bound to this address. It opens nothing yet. */
    public DiscoveryListener(InetAddress bound, Settings settings) {
        this.bound = bound;
        isEnabled = settings.get(Settings.QUERY_ENABLED)
                && settings.get(Settings.DISCOVERY_ENABLED)
                && !settings.get(Settings.RELAY_ONLY)
                && !bound.isLoopbackAddress();
    }

    /** Passes on the queries of the server's neighbours from now on. A failure is logged, and the server runs without. */
    public void start(EventLoop loop, AgentTask task, Executor slowWork, SocketReader.Handler server) {
        if (!isEnabled) {
            return;
        }
        scan();
        try {
            loop.watch(open(), task, (datagram, length, source, nowNs) -> {
                if (ExtensionFrame.of(datagram, 0, length) == ExtensionFrame.QUERY) {
                    if (nowNs - scannedNs >= SCAN_GAP_NS && scan.isDone()) {
                        scannedNs = nowNs;
                        scan = CompletableFuture.runAsync(this::scan, slowWork);
                    }
                    if (isNeighbour(source.getAddress())) {
                        server.onDatagram(datagram, length, source, nowNs);
                    }
                }
            });
        } catch (IOException e) {
            close();
            LOG.log(
                    Level.WARNING,
                    "This server cannot be found on the LAN, since UDP port " + LocalNetwork.DISCOVERY_PORT
                            + " cannot be used: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        CloseHelper.quietClose(socket);
    }

    private DatagramChannel open() throws IOException {
        DatagramChannel opened = DatagramChannel.open(
                bound instanceof Inet4Address ? StandardProtocolFamily.INET : StandardProtocolFamily.INET6);
        socket = opened;
        opened.configureBlocking(false);
        // Linux and Windows share a port with the first option, and macOS with the second.
        opened.setOption(StandardSocketOptions.SO_REUSEADDR, true);
        if (opened.supportedOptions().contains(StandardSocketOptions.SO_REUSEPORT)) {
            opened.setOption(StandardSocketOptions.SO_REUSEPORT, true);
        }
        return opened.bind(new InetSocketAddress(LocalNetwork.DISCOVERY_PORT));
    }

    /** A server that is bound to one address shows itself only on that address's network. */
    private void scan() {
        networks = LocalNetwork.scan().stream()
                .filter(network ->
                        bound.isAnyLocalAddress() || network.address().equals(bound))
                .toList();
    }

    private boolean isNeighbour(InetAddress source) {
        return networks.stream().anyMatch(network -> network.contains(source));
    }
}

package dev.tactus;

import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.discovery.LanSearch;
import dev.tactus.internal.discovery.StatusQuery;
import dev.tactus.internal.jvm.JvmOptions;
import dev.tactus.internal.loop.DaemonThreads;
import dev.tactus.match.ServerInfo;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * Finds the servers of a LAN, or asks one server for its status, without joining. No method waits for the network, and
 * any thread may call each. Like {@link Tactus}, it needs the JVM's {@code --add-opens} option.
 *
 * <pre>{@code
 * try (ServerBrowser lan = ServerBrowser.searchLan()) {
 *     while (menuIsOpen()) {
 *         draw(lan.servers().stream().filter(server -> server.hosts(GAME)).toList());
 *     }
 * }
 * }</pre>
 */
public final class ServerBrowser implements AutoCloseable {
    private static final Duration MAX_TIMEOUT = Duration.ofHours(1);

    private final LanSearch search = LanSearch.start();

    private ServerBrowser() {}

    /**
     * Begins to search every network that this machine is attached to, with one broadcast a second on each.
     *
     * <p>A server does not answer if its {@code bind} is loopback, if {@code discovery.enabled} or
     * {@code query.enabled} is off, or if {@code relay.only} is on. One that is bound to a single address answers only
     * on that address's network. The host's firewall must let in UDP port 24737, and this machine's must let in the
     * answers, which come from the game's port.
     *
     * @return a browser that the caller must close
     * @throws UncheckedIOException if no socket can be opened
     */
    public static ServerBrowser searchLan() {
        JvmOptions.require();
        return new ServerBrowser();
    }

    /**
     * Asks one server, four times a second until it answers. Each query has a thread and a socket until then.
     *
     * @param hostAndPort {@code host}, {@code host:port} or {@code [ipv6]:port}; the port defaults to 7777
     * @param timeout how long to ask once the name is looked up: above zero, and an hour at most
     * @return the answer, or an {@link UncheckedIOException} with a message fit to show
     * @throws IllegalArgumentException if the address is malformed or the timeout out of range
     */
    public static CompletionStage<ServerInfo> query(String hostAndPort, Duration timeout) {
        JvmOptions.require();
        HostAndPort server = HostAndPort.parse(hostAndPort);
        if (timeout.compareTo(Duration.ZERO) <= 0 || timeout.compareTo(MAX_TIMEOUT) > 0) {
            throw new IllegalArgumentException("A query's timeout must be above zero, and an hour at most");
        }
        return CompletableFuture.supplyAsync(
                () -> StatusQuery.ask(server, timeout.toNanos()), task -> DaemonThreads.start("tactus-query", task));
    }

    /**
     * The servers of any game that have answered in the last 5 seconds, each once, in the order in which they were found.
     * There are 256 at most.
     */
    public List<ServerInfo> servers() {
        return search.servers();
    }

    /** Stops searching. */
    @Override
    public void close() {
        search.close();
    }
}

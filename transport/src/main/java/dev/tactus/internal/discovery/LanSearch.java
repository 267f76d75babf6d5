package dev.tactus.internal.discovery;

import dev.tactus.internal.loop.DaemonThreads;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.ServerInfo;
import java.util.List;

/** Broadcasts a status query on each of the machine's networks once a second, from a thread of its own. */
@ThreadSafe
public final class LanSearch implements AutoCloseable {
    private static final long ROUND_NS = 1_000_000_000L;

    private final QuerySocket socket = new QuerySocket(true);

    private LanSearch() {}

    /** Begins to search. */
    public static LanSearch start() {
        LanSearch search = new LanSearch();
        DaemonThreads.start("tactus-discovery", search::run);
        return search;
    }

    /** The servers that have answered lately. */
    public List<ServerInfo> servers() {
        return socket.servers();
    }

    /** The thread ends as soon as its socket is closed. */
    @Override
    public void close() {
        socket.close();
    }

    private void run() {
        while (!socket.isClosed()) {
            socket.ask(LocalNetwork.broadcastAddresses());
            long endNs = System.nanoTime() + ROUND_NS;
            boolean isListening = true;
            while (isListening) {
                isListening = socket.receive(endNs);
            }
        }
    }
}

package dev.tactus.cli;

import dev.tactus.bench.harness.BenchLoopback;
import dev.tactus.internal.loop.DaemonThreads;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.agrona.CloseHelper;

/** Forwards a TCP port on loopback, and can go silent as a cut network does. */
final class TcpForwarder implements AutoCloseable {
    private final ServerSocket listener;
    private final List<AutoCloseable> sockets = new CopyOnWriteArrayList<>();
    private volatile boolean cut;

    TcpForwarder(int target) throws IOException {
        listener = new ServerSocket(0, 16, BenchLoopback.address(0).getAddress());
        sockets.add(listener);
        DaemonThreads.start("forwarder", () -> accept(target));
    }

    int port() {
        return listener.getLocalPort();
    }

    /** While it is cut, bytes are held back and no connection is closed. */
    void setCut(boolean value) {
        cut = value;
    }

    @Override
    public void close() {
        cut = false;
        CloseHelper.quietCloseAll(sockets);
    }

    private void accept(int target) {
        while (!listener.isClosed()) {
            Socket near = null;
            try {
                near = listener.accept();
                join(near, new Socket(listener.getInetAddress(), target));
            } catch (IOException e) {
                CloseHelper.quietClose(near);
            }
        }
    }

    private void join(Socket near, Socket far) throws IOException {
        for (Socket from : List.of(near, far)) {
            sockets.add(from);
            from.setTcpNoDelay(true);
            DaemonThreads.start("forwarder", () -> copy(from, from.equals(near) ? far : near));
        }
    }

    private void copy(Socket from, Socket to) {
        byte[] bytes = new byte[16 * 1024];
        try (from;
                to) {
            for (int length = 0; length >= 0; length = from.getInputStream().read(bytes)) {
                while (cut) {
                    LockSupport.parkNanos(10_000_000);
                }
                to.getOutputStream().write(bytes, 0, length);
            }
        } catch (IOException e) {
            // One end has gone, and now both have.
        }
    }
}

package dev.tactus.internal.connection;

import dev.tactus.config.Settings;
import dev.tactus.internal.platform.ReservedPort;
import dev.tactus.internal.platform.ServerPlatform;

/** A server's socket before there is a server. */
final class BoundPort implements ReservedPort {
    private final ServerSockets sockets;
    private boolean isOpened;

    BoundPort(String bind, int port) {
        sockets = new ServerSockets(bind, port);
    }

    @Override
    public int port() {
        return sockets.port();
    }

    @Override
    public ServerPlatform open(Settings settings) {
        isOpened = true;
        return AeronServerPlatform.open(sockets, settings);
    }

    @Override
    public void close() {
        if (!isOpened) {
            sockets.close();
        }
    }
}

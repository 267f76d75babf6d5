package dev.tactus.internal.connection;

import dev.tactus.internal.address.AddressResolver;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.thread.ThreadSafe;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Dials a server by its name or IP address. */
@ThreadSafe
final class AddressDialer extends Dialer {
    private final AddressResolver resolver;

    AddressDialer(ClientSocket socket, HostAndPort server, SecureRandom random) {
        super(socket, server.toString(), random);
        resolver = new AddressResolver(server);
    }

    @Override
    public boolean isRelayed() {
        return false;
    }

    @Override
    Destination newDestination(Lane lane) {
        resolver.refresh(socket::wake);
        return new OneAddress(lane);
    }

    @Override
    String destinationProblem() {
        return resolver.problem();
    }

    /** A channel keeps the address that it first tried. */
    private final class OneAddress implements Destination {
        private final Lane lane;
        private @Nullable InetSocketAddress server;

        OneAddress(Lane lane) {
            this.lane = lane;
        }

        @Override
        public boolean isReady() {
            if (server == null) {
                server = lane == Lane.MAIN ? resolver.next() : resolver.current();
            }
            return server != null;
        }

        @Override
        public boolean hasAlternative() {
            return lane == Lane.MAIN && resolver.hasChoice();
        }

        @Override
        public boolean send(ByteBuffer frame) {
            return server != null && socket.send(frame, server);
        }

        @Override
        public void sendOpening(ByteBuffer frame) {
            socket.sendOpening(frame, Objects.requireNonNull(server));
        }

        @Override
        public void onOpen() {
            resolver.onAnswer(Objects.requireNonNull(server).getAddress());
        }
    }
}

package dev.tactus.internal.connection;

import dev.tactus.internal.address.AddressResolver;
import dev.tactus.internal.address.HostAndPort;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.platform.RemoteServer;
import dev.tactus.internal.thread.ThreadSafe;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Creates the channels to one server, and runs their opening timers. Any thread may call what {@link RemoteServer} allows
 * it, and the DNS thread sets {@code isResolved}.
 */
@ThreadSafe
final class Dialer implements RemoteServer {
    final ClientSocket socket;
    final AddressResolver resolver;
    final SecureRandom random;

    private final List<ClientChannel> channels = new ArrayList<>();
    private final String name;
    private volatile boolean isResolved;
    private volatile String problem = "";
    private boolean closed;

    Dialer(ClientSocket socket, HostAndPort server, SecureRandom random) {
        this.socket = socket;
        this.random = random;
        resolver = new AddressResolver(server);
        name = server.toString();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Channel dial(Lane lane, Receiver receiver) {
        resolver.refresh(() -> {
            isResolved = true;
            socket.wake();
        });
        ClientChannel channel = new ClientChannel(this, lane, receiver, System.nanoTime());
        channels.add(channel);
        return channel;
    }

    @Override
    public String problem() {
        return Stream.of(problem, socket.problem())
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElseGet(resolver::problem);
    }

    @Override
    public boolean isRelayed() {
        return false;
    }

    @Override
    public void close() {
        closed = true;
        channels.forEach(ClientChannel::close);
    }

    boolean isClosed() {
        return closed;
    }

    @Nullable
    ClientChannel find(int sessionId, Lane lane) {
        for (int i = 0; i < channels.size(); i++) {
            ClientChannel channel = channels.get(i);
            if (channel.sessionId == sessionId && channel.lane == lane) {
                return channel;
            }
        }
        return null;
    }

    /** Records why a channel has not opened. The empty string clears the problem. */
    void onProblem(String what) {
        problem = what;
    }

    void work(long nowNs) {
        boolean hasNewAddresses = isResolved;
        if (hasNewAddresses) {
            isResolved = false;
        }
        // Backwards, because a receiver that is told of a close may dial again.
        for (int i = channels.size() - 1; i >= 0; i--) {
            ClientChannel channel = channels.get(i);
            if (channel.isClosed()) {
                channels.remove(i);
            } else if (Deadlines.isDue(channel.deadlineNs(), nowNs) || (hasNewAddresses && channel.isUndialled())) {
                channel.work(nowNs);
            }
        }
    }

    long deadlineNs() {
        long deadlineNs = Agent.NEVER;
        for (int i = 0; i < channels.size(); i++) {
            deadlineNs = Deadlines.earlier(deadlineNs, channels.get(i).deadlineNs());
        }
        return deadlineNs;
    }

    static String describe(Exception cause) {
        return Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    }
}

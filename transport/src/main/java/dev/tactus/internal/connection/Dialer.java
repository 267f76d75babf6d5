package dev.tactus.internal.connection;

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
 * Creates the channels to one server, and runs their opening timers. The network thread calls every method, and any
 * thread those that {@link RemoteServer} allows it.
 */
@ThreadSafe
abstract class Dialer implements RemoteServer {
    final ClientSocket socket;
    final SecureRandom random;

    private final List<ClientChannel> channels = new ArrayList<>();
    private final String name;
    private volatile String problem = "";
    private boolean closed;

    Dialer(ClientSocket socket, String name, SecureRandom random) {
        this.socket = socket;
        this.name = name;
        this.random = random;
    }

    abstract Destination newDestination(Lane lane);

    /** Why there is no way to the server, as part of a sentence, or the empty string. */
    abstract String destinationProblem();

    @Override
    public String name() {
        return name;
    }

    @Override
    public Channel dial(Lane lane, Receiver receiver) {
        ClientChannel channel = new ClientChannel(this, newDestination(lane), lane, receiver, System.nanoTime());
        channels.add(channel);
        return channel;
    }

    @Override
    public String problem() {
        return Stream.of(problem, socket.problem())
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElseGet(this::destinationProblem);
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
        // Backwards, because a receiver that is told of a close may dial again.
        for (int i = channels.size() - 1; i >= 0; i--) {
            ClientChannel channel = channels.get(i);
            if (channel.isClosed()) {
                channels.remove(i);
            } else if (Deadlines.isDue(channel.deadlineNs(), nowNs) || channel.isUndialled()) {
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

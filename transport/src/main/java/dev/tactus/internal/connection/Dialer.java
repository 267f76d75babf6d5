package dev.tactus.internal.connection;

import dev.tactus.internal.address.AddressResolver;
import dev.tactus.internal.aeron.EmbeddedDriver;
import dev.tactus.internal.loop.AgentTask;
import dev.tactus.internal.loop.Deadlines;
import dev.tactus.internal.loop.SocketReader;
import dev.tactus.internal.loop.TransportWork;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Counter;
import java.io.IOException;
import java.nio.channels.DatagramChannel;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Creates the channels of one client and runs their opening timers. The network thread calls every method except {@link
 * #problem}, which any thread may call. The DNS thread sets {@code isResolved}.
 */
@ThreadSafe
final class Dialer implements TransportWork {
    static final String NOT_OPENED_PROBLEM =
            "it answers, but its second port does not, or too many others are connecting";

    final AddressResolver resolver;
    final SecureRandom random;

    private final List<ClientChannel> channels = new ArrayList<>();
    private final NetworkResources network;
    private final Counters counters;
    private @Nullable AgentTask task;
    private volatile boolean isResolved;
    private volatile String problem = "";

    Dialer(NetworkResources network, AddressResolver resolver, SecureRandom random, Counters counters) {
        this.network = network;
        this.resolver = resolver;
        this.random = random;
        this.counters = counters;
    }

    void attach(AgentTask value) {
        task = value;
    }

    Channel dial(Lane lane, Receiver receiver) {
        AgentTask owner = Objects.requireNonNull(task, "The platform has not started");
        resolver.refresh(() -> {
            isResolved = true;
            owner.wake();
        });
        ClientChannel channel = new ClientChannel(this, lane, receiver, System.nanoTime());
        channels.add(channel);
        return channel;
    }

    String problem() {
        return problem.isEmpty() ? resolver.problem() : problem;
    }

    EmbeddedDriver driver() {
        return network.driver();
    }

    SocketReader watch(DatagramChannel socket, SocketReader.Handler handler) throws IOException {
        return network.loop.watch(socket, Objects.requireNonNull(task), handler);
    }

    void onDrop() {
        counters.increment(Counter.GATE_DROPS);
    }

    /** Records why the sockets or streams of a channel could not be created. */
    void onProblem(Exception cause) {
        onProblem(Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
    }

    /** Records why a channel has not opened. The empty string clears the problem. */
    void onProblem(String what) {
        problem = what;
    }

    @Override
    public void work(long nowNs) {
        // Starts the driver before the agent first runs, so that a failure closes the client with the driver's message.
        driver();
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

    @Override
    public long deadlineNs() {
        long deadlineNs = Agent.NEVER;
        for (int i = 0; i < channels.size(); i++) {
            deadlineNs = Deadlines.earlier(deadlineNs, channels.get(i).deadlineNs());
        }
        return deadlineNs;
    }

    @Override
    public void release() {
        channels.forEach(ClientChannel::close);
        channels.clear();
    }
}

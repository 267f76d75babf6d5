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
import dev.tactus.match.Counter;
import java.io.IOException;
import java.nio.channels.DatagramChannel;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps the channels of one client, and lends them what they need to open. */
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

    /** Notes why a dial could not even try. */
    void onProblem(Exception cause) {
        onProblem(Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
    }

    /** Notes what stands in a dial's way, or with the empty string that nothing is known to. */
    void onProblem(String what) {
        problem = what;
    }

    @Override
    public void work(long nowNs) {
        // Before the agent's first turn, so that a driver that cannot start ends the client with its own message.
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

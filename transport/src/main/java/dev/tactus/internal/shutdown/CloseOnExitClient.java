package dev.tactus.internal.shutdown;

import dev.tactus.game.Simulation;
import dev.tactus.internal.client.game.JoinedClient;
import dev.tactus.match.Client;
import dev.tactus.match.Counter;
import dev.tactus.match.LobbyMember;
import dev.tactus.match.Statistics;
import dev.tactus.match.Status;
import java.util.List;
import java.util.Optional;
import org.agrona.DirectBuffer;

/**
 * A client that says goodbye and finishes its files when the JVM ends, while the game's thread may still be calling it.
 * Its listener belongs to that thread, so the hook never calls it.
 *
 * @param <S> the game's state
 */
public final class CloseOnExitClient<S extends Simulation> implements Client<S> {
    private final ShutdownHook.Entry entry = new ShutdownHook.Entry(ShutdownHook.Stage.CLIENTS, this::disconnect);
    private final JoinedClient<S> client;
    private final CallerLock callerLock;

    /** Takes over a client that has just started on the network. */
    public CloseOnExitClient(Client<S> client) {
        this(client, new CallerLock());
        ShutdownHook.add(entry);
    }

    /** A client of an offline match, which the hook reaches through that match. */
    CloseOnExitClient(Client<S> client, CallerLock callerLock) {
        this.client = (JoinedClient<S>) client;
        this.callerLock = callerLock;
    }

    @Override
    public long hold(byte[] held) {
        boolean outermost = callerLock.enter();
        try {
            return client.hold(held);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public long hold(DirectBuffer buffer, int offset, int length) {
        boolean outermost = callerLock.enter();
        try {
            return client.hold(buffer, offset, length);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public long send(byte[] command) {
        boolean outermost = callerLock.enter();
        try {
            return client.send(command);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public long send(DirectBuffer buffer, int offset, int length) {
        boolean outermost = callerLock.enter();
        try {
            return client.send(buffer, offset, length);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public long sendAt(long tick, byte[] command) {
        boolean outermost = callerLock.enter();
        try {
            return client.sendAt(tick, command);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public long sendAt(long tick, DirectBuffer buffer, int offset, int length) {
        boolean outermost = callerLock.enter();
        try {
            return client.sendAt(tick, buffer, offset, length);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public void signal(byte[] value) {
        client.signal(value);
    }

    @Override
    public void signal(DirectBuffer buffer, int offset, int length) {
        client.signal(buffer, offset, length);
    }

    @Override
    public void setReady(boolean ready) {
        client.setReady(ready);
    }

    @Override
    public boolean setJoinData(byte[] joinData) {
        return client.setJoinData(joinData);
    }

    @Override
    public boolean chat(String text) {
        return client.chat(text);
    }

    @Override
    public List<LobbyMember> lobby() {
        return client.lobby();
    }

    @Override
    public int poll() {
        boolean outermost = callerLock.enter();
        try {
            return client.poll();
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public void await(long timeoutNs) {
        boolean outermost = callerLock.enter();
        try {
            client.await(timeoutNs);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public void awaitFrame(int framesPerSecond) {
        boolean outermost = callerLock.enter();
        try {
            client.awaitFrame(framesPerSecond);
        } finally {
            callerLock.leave(outermost);
        }
    }

    @Override
    public Status status() {
        return client.status();
    }

    @Override
    public boolean hasState() {
        return client.hasState();
    }

    @Override
    public S state() {
        return client.state();
    }

    @Override
    public S confirmedState() {
        return client.confirmedState();
    }

    @Override
    public void setPredictionEnabled(boolean value) {
        client.setPredictionEnabled(value);
    }

    @Override
    public boolean isPredictionEnabled() {
        return client.isPredictionEnabled();
    }

    @Override
    public int player() {
        return client.player();
    }

    @Override
    public String name(int player) {
        return client.name(player);
    }

    @Override
    public long tick() {
        return client.tick();
    }

    @Override
    public long confirmedTick() {
        return client.confirmedTick();
    }

    @Override
    public int tickRate() {
        return client.tickRate();
    }

    @Override
    public double tickFraction() {
        return client.tickFraction();
    }

    @Override
    public Statistics statistics() {
        return client.statistics();
    }

    @Override
    public long count(Counter counter) {
        return client.count(counter);
    }

    @Override
    public String fingerprint() {
        return client.fingerprint();
    }

    @Override
    public Optional<String> serverFingerprint() {
        return client.serverFingerprint();
    }

    @Override
    public void close() {
        try {
            callerLock.close(client::close);
        } finally {
            ShutdownHook.remove(entry);
        }
    }

    void disconnect() {
        callerLock.close(client::disconnect);
    }
}

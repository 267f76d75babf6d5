package dev.tactus.rig;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.internal.connection.AeronClientPlatform;
import dev.tactus.internal.connection.AeronServerPlatform;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.match.Counter;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An agent that only does what a test tells it to, on the network thread of a real platform. */
public final class ScriptedAgent implements Agent, AutoCloseable {
    /** A loopback server on a free port. */
    public static final Settings LOOPBACK = Settings.defaults().with(Settings.PORT, 0);

    public final List<TextChannel> accepted = new CopyOnWriteArrayList<>();
    public final Platform platform;

    private final Queue<Runnable> calls = new ConcurrentLinkedQueue<>();
    private @Nullable CompletableFuture<Void> caller;
    private volatile @Nullable Throwable failure;
    private volatile Runnable everyTurn = () -> {};
    private volatile boolean done;
    private long lastWorkNs;

    private ScriptedAgent(Platform platform) {
        this.platform = platform;
    }

    public static ScriptedAgent server(Settings settings, boolean admits) {
        ServerPlatform platform = AeronServerPlatform.bind(settings);
        ScriptedAgent agent = new ScriptedAgent(platform);
        platform.start(agent, (channel, lane, nowNs) -> {
            if (admits) {
                channel.admit();
            }
            TextChannel textChannel = new TextChannel(agent, lane, ignored -> channel);
            agent.accepted.add(textChannel);
            return textChannel;
        });
        return agent.startCallerIfInline(settings);
    }

    public static ScriptedAgent client(String address, Settings settings) {
        ClientPlatform platform = AeronClientPlatform.create(address, settings);
        ScriptedAgent agent = new ScriptedAgent(platform);
        platform.start(agent);
        return agent.startCallerIfInline(settings);
    }

    public int port() {
        return ((ServerPlatform) platform).port();
    }

    public String address() {
        return "127.0.0.1:" + port();
    }

    public long count(Counter counter) {
        return platform.counters().get(counter);
    }

    public @Nullable Throwable failure() {
        return failure;
    }

    public TextChannel dial(Lane lane) {
        return call(() -> new TextChannel(
                this, lane, receiver -> ((ClientPlatform) platform).server().dial(lane, receiver)));
    }

    public TextChannel dial(String address, Lane lane) {
        return call(() ->
                new TextChannel(this, lane, receiver -> platform.locate(address).dial(lane, receiver)));
    }

    /** Dials, and waits until both ends are open. The server's end is the last in {@link #accepted}. */
    public TextChannel connect(ScriptedAgent server, Lane lane) {
        int before = server.accepted.size();
        TextChannel textChannel = dial(lane);
        Await.until("both ends are open", () -> server.accepted.size() > before && textChannel.isOpen());
        return textChannel;
    }

    public <T> T call(Supplier<T> action) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(action, calls::add);
        platform.wakeAgent();
        return result.orTimeout(60, TimeUnit.SECONDS).join();
    }

    /** Runs this on the network thread at each turn of the agent, which has one after every datagram. */
    public void everyTurn(Runnable action) {
        everyTurn = action;
    }

    @Override
    public void work(long nowNs) {
        lastWorkNs = nowNs;
        while (!calls.isEmpty()) {
            calls.remove().run();
        }
        everyTurn.run();
    }

    @Override
    public long deadlineNs() {
        return lastWorkNs + TimeUnit.MILLISECONDS.toNanos(100);
    }

    @Override
    public long tickDeadlineNs() {
        return NEVER;
    }

    @Override
    public boolean isDone() {
        return done;
    }

    @Override
    public void abort(Throwable cause) {
        failure = cause;
        done = true;
    }

    @Override
    public void close() {
        done = true;
        platform.close();
        if (caller != null) {
            caller.join();
        }
    }

    private ScriptedAgent startCallerIfInline(Settings settings) {
        if (settings.get(Settings.THREADING) == Threading.INLINE) {
            caller = CompletableFuture.runAsync(this::turn, body -> new Thread(body, "caller").start());
        }
        return this;
    }

    private void turn() {
        while (!done) {
            platform.await(Long.MAX_VALUE);
            platform.receive();
            platform.work();
        }
    }
}

package dev.tactus.internal.simnet;

import dev.tactus.config.Settings;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.ExtensionFrame;
import dev.tactus.internal.platform.PlainSocket;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.platform.RemoteServer;
import dev.tactus.match.Counter;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** What the simulated platforms of server and client share: a clock, a socket buffer and the network thread. */
abstract class SimulatedPlatform implements Platform {
    /** How long a sleeping thread takes to wake. */
    static final long WAKE_NS = 10_000;

    /** How late the platform may wake an agent after its {@link Agent#deadlineNs}. */
    private static final long MAX_LATENESS_NS = 1_000_000;

    private static final long CLOSE_LIMIT_NS = 1_100_000_000;
    private static final int SOCKET_DATAGRAMS = 2048;

    final SimulatedNetwork network;
    final SimulatedSocket socket;
    final VirtualScheduler scheduler;
    final SplittableRandom random;
    final NodeClock clock;
    final SimulatedGameThread gameThread;
    final SimulatedExecutor slowWork;
    final SimulatedExecutor handshakeWork;
    final List<SimulatedRemoteServer> remoteServers = new ArrayList<>();

    /** Those that name the relay for invite codes. */
    Settings settings = Settings.defaults();

    boolean inline;
    double backPressure;
    int channels;
    long cycles;
    int channelBreaks;

    @Nullable
    DatagramTap tap;

    private final Counters counters = new Counters();
    private final ArrayDeque<SimulatedDatagram> unread = new ArrayDeque<>();
    private final ScheduledAction agentTimer = ScheduledAction.of(this::onNetworkWork);
    private @Nullable Agent agent;
    private long agentTimeNs;
    private long frozenUntilNs;
    private long suspendedUntilNs;
    private boolean stopped;

    SimulatedPlatform(SimulatedNetwork network, SimulatedSocket socket) {
        this.network = network;
        this.socket = socket;
        scheduler = network.scheduler;
        random = network.random.split();
        clock = new NodeClock(random.nextLong());
        gameThread = new SimulatedGameThread(this);
        slowWork = new SimulatedExecutor(this, 1_000_000);
        handshakeWork = new SimulatedExecutor(this, 1_000_000);
    }

    /** Whether the background tasks that {@link #close} must wait for have all run. */
    boolean hasFinishedTasks() {
        return true;
    }

    /** Does the platform's own work before the agent's. */
    void workOnPaths(long nowNs) {
        for (int i = 0; i < remoteServers.size(); i++) {
            remoteServers.get(i).work(nowNs);
        }
    }

    /** When {@link #workOnPaths} is next due. */
    long pathsDeadlineNs() {
        long deadlineNs = Agent.NEVER;
        for (int i = 0; i < remoteServers.size(); i++) {
            deadlineNs = Agent.earlier(deadlineNs, remoteServers.get(i).deadlineNs());
        }
        return deadlineNs;
    }

    /** The platform closes in good order, and its socket still sends. */
    void closePaths() {
        List.copyOf(remoteServers).forEach(RemoteServer::close);
    }

    /** Takes a datagram on the network thread. */
    void onDatagram(DirectBuffer datagram, int offset, int length, InetSocketAddress source, long nowNs) {
        ExtensionFrame kind = ExtensionFrame.of(datagram, offset, length);
        if (kind == null) {
            SimulatedChannel.receive(this, datagram, offset, length, source, nowNs);
        } else if (!socket.handlers.deliver(kind, datagram, offset, length, source, nowNs)) {
            counters.increment(Counter.GATE_DROPS);
        }
    }

    @Override
    public PlainSocket socket() {
        return socket;
    }

    @Override
    public RemoteServer locate(String addressOrCode) {
        SimulatedRemoteServer server = new SimulatedRemoteServer(this, addressOrCode, settings);
        remoteServers.add(server);
        return server;
    }

    @Override
    public long nowNs() {
        return clock.read(scheduler.nowNs());
    }

    @Override
    public void randomBytes(byte[] into) {
        random.nextBytes(into);
    }

    @Override
    public boolean isInMemory() {
        return true;
    }

    @Override
    public Executor slowWork() {
        return slowWork;
    }

    @Override
    public Executor handshakeWork() {
        return handshakeWork;
    }

    @Override
    public Counters counters() {
        return counters;
    }

    @Override
    public void receive() {
        if (inline) {
            cycle(true, false);
        }
    }

    @Override
    public void work() {
        if (inline) {
            cycle(false, true);
        }
    }

    @Override
    public void wakeAgent() {
        scheduler.scheduleNoLaterThan(agentTimer, scheduler.nowNs() + WAKE_NS);
    }

    @Override
    public void await(long timeoutNs) {
        if (inline && !unread.isEmpty()) {
            gameThread.wake();
        }
        gameThread.await(clock.trueLength(timeoutNs));
    }

    @Override
    public void wakeCaller() {
        gameThread.wake();
    }

    @Override
    public void close() {
        Agent running = agent;
        inline = false;
        if (running != null && !stopped) {
            wakeAgent();
            long limitNs = scheduler.nowNs() + clock.trueLength(CLOSE_LIMIT_NS);
            while (!gameThread.block(() -> stopped || running.isDone(), limitNs)) {
                // A freeze may also have begun during the wait.
                long afterFreezeNs = frozenUntilNs + clock.trueLength(CLOSE_LIMIT_NS);
                if (afterFreezeNs <= limitNs) {
                    throw new IllegalStateException("The agent was not done a second after it was told to stop");
                }
                limitNs = afterFreezeNs;
            }
            gameThread.block(() -> stopped || hasFinishedTasks(), Long.MAX_VALUE);
            closePaths();
        }
        stop();
    }

    void startAgent(Agent value) {
        agent = value;
        socket.reader = this;
        wakeAgent();
    }

    /** Stops the simulated process at once. Its peers are not told. */
    void stop() {
        stopped = true;
        socket.close();
        scheduler.cancel(agentTimer);
    }

    void freeze(long lengthNs, boolean suspended) {
        long nowNs = scheduler.nowNs();
        frozenUntilNs = Math.max(frozenUntilNs, nowNs + lengthNs);
        if (suspended) {
            suspendedUntilNs = frozenUntilNs;
            clock.pause(nowNs, frozenUntilNs);
        }
    }

    boolean isStopped() {
        return stopped;
    }

    boolean isFrozen() {
        return scheduler.nowNs() < frozenUntilNs;
    }

    /** Whether the action may run now. If the machine is frozen, this also schedules it for the end of the freeze. */
    boolean canRun(ScheduledAction action) {
        if (!stopped && isFrozen()) {
            scheduler.schedule(action, frozenUntilNs);
        }
        return !stopped && !isFrozen();
    }

    boolean isBackPressured() {
        return backPressure > 0 && random.nextDouble() < backPressure;
    }

    void arrive(SimulatedDatagram datagram) {
        if (stopped || agent == null || scheduler.nowNs() < suspendedUntilNs || unread.size() == SOCKET_DATAGRAMS) {
            network.routing.recycle(datagram);
        } else {
            unread.add(datagram);
            onNetworkWork();
        }
    }

    private void onNetworkWork() {
        if (!canRun(agentTimer)) {
            return;
        }
        if (inline) {
            gameThread.wake();
        } else {
            cycle(true, true);
        }
    }

    private void cycle(boolean receive, boolean work) {
        Agent running = agent;
        if (running == null || stopped || running.isDone()) {
            return;
        }
        // Time that an earlier caller spent may have put it ahead of this one, and the agent's time must not go back.
        agentTimeNs = Math.max(agentTimeNs, scheduler.nowNs());
        long nowNs = clock.read(agentTimeNs);
        try {
            while (receive && !unread.isEmpty()) {
                SimulatedDatagram datagram = unread.remove();
                onDatagram(datagram.buffer, SimulatedDatagram.OFFSET, datagram.length, datagram.source(), nowNs);
                network.routing.recycle(datagram);
            }
            if (work) {
                cycles++;
                scheduler.cancel(agentTimer);
                workOnPaths(nowNs);
                running.work(nowNs);
                sleep(running, nowNs);
            }
        } catch (RuntimeException e) {
            running.abort(e);
        }
    }

    private void sleep(Agent running, long nowNs) {
        long deadlineNs = Agent.earlier(running.deadlineNs(), pathsDeadlineNs());
        if (running.isDone() || deadlineNs == Agent.NEVER) {
            return;
        }
        long sleepNs = deadlineNs - nowNs;
        if (sleepNs > 0) {
            sleepNs += random.nextLong(MAX_LATENESS_NS);
        }
        long tickNs = running.tickDeadlineNs();
        if (tickNs != Agent.NEVER) {
            sleepNs = Math.min(sleepNs, tickNs - nowNs);
        }
        scheduler.scheduleNoLaterThan(agentTimer, agentTimeNs + (sleepNs > 0 ? clock.trueLength(sleepNs) : WAKE_NS));
    }
}

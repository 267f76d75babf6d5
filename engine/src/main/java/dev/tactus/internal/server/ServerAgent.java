package dev.tactus.internal.server;

import dev.tactus.internal.platform.Acceptor;
import dev.tactus.internal.platform.Agent;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Mailbox;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.server.connection.ChannelTable;
import dev.tactus.internal.server.extension.ServerExtension;
import dev.tactus.internal.server.room.RoomFactory;
import dev.tactus.internal.server.room.RoomScheduler;
import dev.tactus.internal.server.schedule.DeadlineQueue;
import dev.tactus.internal.server.schedule.ServerClock;
import dev.tactus.internal.thread.OwnedBy;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.Counter;

/**
 * The duty cycle of the server's network thread. It touches only the rooms and the channels that are due, ticks first.
 */
@OwnedBy(OwnedBy.Role.NETWORK)
final class ServerAgent implements Agent, Acceptor {
    /** Makes the handler of a new channel. */
    interface HandlerFactory {
        ChannelTable.Handler make(ChannelTable.Entry entry, Lane lane);
    }

    private final ServerClock clock;
    private final Mailbox mailbox;
    private final RoomScheduler scheduler;
    private final ChannelTable channels;
    private final HandlerFactory handlers;
    private final Counters counters;
    private final ServerOutcome outcome;
    private final ServerExtension extensions;
    private long dueNs;
    private int freezes;

    ServerAgent(
            RoomFactory.NetworkParts network,
            ChannelTable channels,
            HandlerFactory handlers,
            Counters counters,
            ServerOutcome outcome,
            ServerExtension extensions) {
        this.extensions = extensions;
        clock = network.clock();
        mailbox = network.mailbox();
        scheduler = network.scheduler();
        this.channels = channels;
        this.handlers = handlers;
        this.counters = counters;
        this.outcome = outcome;
    }

    @Override
    public Receiver accept(Channel channel, Lane lane, long platformNs) {
        return channels.add(channel, entry -> handlers.make(entry, lane), clock.read(platformNs));
    }

    @Override
    public void work(long platformNs) {
        if (isDone()) {
            return;
        }
        long nowNs = clock.read(platformNs);
        for (; freezes < clock.timeBase(); freezes++) {
            counters.increment(Counter.FREEZES);
        }
        mailbox.drain(nowNs);
        long extensionsNs = extensions.work(nowNs);
        do {
            scheduler.work(nowNs);
            channels.serve(nowNs);
            dueNs = Math.min(scheduler.nextNs(), channels.nextNs());
        } while (dueNs <= nowNs);
        dueNs = Math.min(Math.min(dueNs, Math.max(extensionsNs, nowNs + 1)), nowNs + Protocol.REPEAT_NS);
        clock.promise(dueNs);
        if (channels.isFinished() && extensions.isFinished()) {
            outcome.onDone();
        }
    }

    @Override
    public long deadlineNs() {
        return clock.toPlatform(dueNs);
    }

    @Override
    public long tickDeadlineNs() {
        long closeNs = scheduler.nextTickNs();
        return closeNs == DeadlineQueue.NEVER ? NEVER : clock.toPlatform(closeNs);
    }

    @Override
    public boolean isDone() {
        return outcome.isDone();
    }

    @Override
    public void abort(Throwable cause) {
        outcome.onAborted(cause);
        channels.closeAll();
    }
}

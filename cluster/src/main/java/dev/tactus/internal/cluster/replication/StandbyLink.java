package dev.tactus.internal.cluster.replication;

import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.replicationcodec.GreetingEncoder;
import dev.tactus.internal.cluster.replicationcodec.MessageHeaderDecoder;
import dev.tactus.internal.link.PacketBuffers;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.platform.RemoteServer;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.server.connection.ChannelTable;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.match.Counter;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import org.agrona.DirectBuffer;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** A primary's link to another server, which carries all of its rooms that have their standby there. */
public final class StandbyLink implements ChannelTable.Handler {
    private static final int DATA_BYTES = 64 << 20;
    private static final int SNAPSHOT_BYTES = 1 << 20;

    /** New copies wait while so many have yet to catch up, so that they do not hold up the ticks of the others. */
    private static final int MAX_CATCHING_UP = 4;

    private static final long IDLE_NS = 5_000_000_000L;

    private final Int2ObjectHashMap<CopySender> senders = new Int2ObjectHashMap<>();
    private final Queue<CopySender> sendingSnapshots = new ArrayDeque<>();
    private final MessageQueue data = new MessageQueue(ServerLink.DATA_STREAM, DATA_BYTES, this::wake);
    private final MessageQueue snapshots = new MessageQueue(ServerLink.SNAPSHOT_STREAM, SNAPSHOT_BYTES, () -> {});
    private final MessageInbox answers = new MessageInbox(ServerLink.DATA_STREAM, this::onAnswer);
    private final Counters counters;
    private final RemoteServer remote;
    private final Channel channel;
    private final ServerHandshake handshake;
    private final PacketBuffers buffers;
    private final long dialledNs;
    private ChannelTable.@Nullable Entry entry;
    private @Nullable Receiver receiver;
    private @Nullable ServerLink link;
    private long usedNs;
    private int lastCopy;
    private boolean open;
    private boolean closed;

    /** Dials the other server. */
    public StandbyLink(ServerContext server, PacketBuffers buffers, ServerId self, ServerId standby, long nowNs) {
        this.buffers = buffers;
        counters = server.platform().counters();
        dialledNs = nowNs;
        usedNs = nowNs;
        data.send(new GreetingEncoder()
                .wrapAndApplyHeader(data.draft(), 0, data.header())
                .primaryInstance(self.instance())
                .standbyInstance(standby.instance())
                .primaryAddress(self.address())
                .limit());
        remote = server.platform().locate(standby.address());
        channel = remote.dial(Lane.MAIN, new TableReceiver());
        handshake = new ServerHandshake(server, this::onAgreed, this::close, this::wake);
        receiver = server.channels()
                .add(
                        channel,
                        listed -> {
                            entry = listed;
                            return this;
                        },
                        nowNs);
    }

    /** Whether another room may begin its copy now. */
    public boolean takesAnother() {
        return open
                && !closed
                && senders.values().stream()
                                .filter(sender -> !sender.isComplete())
                                .count()
                        < MAX_CATCHING_UP;
    }

    /** Whether the other server has not answered for a time, or the link has closed. */
    public boolean isSilent(long limitNs, long nowNs) {
        return closed || link == null || !open || link.isSilent(limitNs, nowNs);
    }

    /**
     * Begins a copy of a room's current match.
     *
     * @param generation that of the room's record
     * @param attempt higher than in any earlier call of this server
     */
    public CopySender attach(HostedRoom room, long generation, long attempt, CopySender.Listener listener) {
        CopySender sender = new CopySender(++lastCopy, data, room, listener, this::onSnapshotReady);
        senders.put(lastCopy, sender);
        sender.begin(generation, attempt);
        return sender;
    }

    /** Sends nothing more of a copy. The other server keeps it unless it has been {@linkplain CopySender#detach told}. */
    public void remove(CopySender sender) {
        senders.remove(sender.id());
        sendingSnapshots.remove(sender);
        sender.stop();
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        try {
            if (link == null) {
                handshake.onDatagram(buffer, offset, length);
            } else {
                open |= link.onDatagram(buffer, offset, length, nowNs);
            }
        } catch (MalformedException | IndexOutOfBoundsException e) {
            counters.increment(Counter.MALFORMED);
        }
    }

    @Override
    public long service(long nowNs) {
        boolean isShuttingDown = entry != null && entry.isShuttingDown();
        ServerLink current = link;
        if (current == null || !open) {
            if (isShuttingDown || nowNs - dialledNs > ServerLink.LIFE_NS) {
                close();
            }
            return closed ? Long.MAX_VALUE : handshake.service(channel, nowNs);
        }
        try {
            answers.drain(nowNs);
        } catch (MalformedException | IndexOutOfBoundsException e) {
            counters.increment(Counter.MALFORMED);
            close();
        }
        usedNs = senders.isEmpty() ? usedNs : nowNs;
        if (current.isSpent(data, isShuttingDown, nowNs) || nowNs - usedNs > IDLE_NS) {
            close();
        }
        queueSnapshotParts();
        return closed ? Long.MAX_VALUE : current.flush(nowNs);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            handshake.cancel();
            channel.close();
            remote.close();
            wake();
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    private void wake() {
        if (entry != null) {
            entry.wake();
        }
    }

    private void onAgreed(PacketCipher cipher, long nowNs) {
        link = new ServerLink(channel, cipher, buffers, data, answers, nowNs);
        link.sendSnapshots(snapshots);
    }

    private void onSnapshotReady(CopySender sender) {
        sendingSnapshots.add(sender);
        wake();
    }

    /** The rooms take turns, so that a large world does not hold up a small one. */
    private void queueSnapshotParts() {
        while (!sendingSnapshots.isEmpty() && snapshots.backlogBytes() < SNAPSHOT_BYTES / 2) {
            CopySender sender = sendingSnapshots.remove();
            if (sender.queueSnapshotPart(snapshots)) {
                sendingSnapshots.add(sender);
            }
        }
    }

    private boolean onAnswer(DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        CopySender sender = senders.get(MessageInbox.copyOf(message));
        if (sender != null) {
            sender.onAnswer(message, header, nowNs);
        }
        return true;
    }

    /** Lets the channel be dialled before it is in the server's table, which needs the channel. */
    private final class TableReceiver implements Receiver {
        @Override
        public void onDatagram(DirectBuffer buffer, int offset, int length, long platformNs) {
            Objects.requireNonNull(receiver).onDatagram(buffer, offset, length, platformNs);
        }

        @Override
        public void onClosed(long platformNs) {
            Objects.requireNonNull(receiver).onClosed(platformNs);
        }
    }
}

package dev.tactus.internal.cluster.replication;

import dev.tactus.config.Settings;
import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.link.PacketBuffers;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.server.connection.ChannelTable;
import dev.tactus.internal.server.extension.ServerContext;
import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.match.Counter;
import java.util.function.ObjLongConsumer;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A standby's end of the link that another server has dialled, and on which that one has proved the cluster's key. */
public final class PrimaryLink implements ChannelTable.Handler {
    /** Decides on a new copy. */
    public interface Owner {
        /** Accepts it with {@link CopyReceiver#listen}, or else it is refused. */
        void onAttach(ServerId primary, PrimaryLink link, CopyReceiver copy, long nowNs);
    }

    private static final int ANSWER_BYTES = 4 << 20;

    private final ServerContext server;
    private final ChannelTable.Entry entry;
    private final MessageQueue answers;
    private final CopyTable copies;
    private final MessageInbox data;
    private final MessageInbox snapshots;
    private final ServerLink link;
    private boolean closed;

    public PrimaryLink(
            ServerContext server,
            PacketBuffers buffers,
            ServerId self,
            ChannelTable.Entry entry,
            PacketCipher cipher,
            Owner owner,
            long nowNs) {
        this.server = server;
        this.entry = entry;
        answers = new MessageQueue(ServerLink.DATA_STREAM, ANSWER_BYTES, entry::wake);
        copies = new CopyTable(
                self,
                answers,
                this::unpack,
                server.settings().get(Settings.SNAPSHOT_MAX_SIZE),
                (primary, copy, atNs) -> owner.onAttach(primary, this, copy, atNs));
        data = new MessageInbox(ServerLink.DATA_STREAM, copies::onData);
        snapshots = new MessageInbox(ServerLink.SNAPSHOT_STREAM, copies::onSnapshot);
        link = new ServerLink(entry.channel(), cipher, buffers, answers, data, nowNs);
        link.receiveSnapshots(snapshots);
        entry.channel().admit();
    }

    /** Whether the other server has not been heard for a time. */
    public boolean isSilent(long limitNs, long nowNs) {
        return link.isSilent(limitNs, nowNs);
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        link.onDatagram(buffer, offset, length, nowNs);
    }

    @Override
    public long service(long nowNs) {
        try {
            data.drain(nowNs);
            snapshots.drain(nowNs);
        } catch (MalformedException | IndexOutOfBoundsException e) {
            server.platform().counters().increment(Counter.MALFORMED);
            close();
        }
        if (copies.isMisdialled() || link.isSpent(answers, entry.isShuttingDown(), nowNs)) {
            close();
        }
        return closed ? Long.MAX_VALUE : link.flush(nowNs);
    }

    @Override
    public void close() {
        closed = true;
        entry.channel().close();
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    private void unpack(PackedState packed, ObjLongConsumer<byte @Nullable []> then) {
        server.platform().slowWork().execute(() -> {
            try {
                byte[] state = packed.unpack();
                server.mailbox().post(nowNs -> then.accept(state, nowNs));
            } catch (MalformedException | OutOfMemoryError e) {
                server.mailbox().post(nowNs -> then.accept(null, nowNs));
            }
        });
    }
}

package dev.tactus.internal.cluster.replication;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.internal.cluster.replicationcodec.BundlesDecoder;
import dev.tactus.internal.cluster.replicationcodec.DetachDecoder;
import dev.tactus.internal.cluster.replicationcodec.DroppedEncoder;
import dev.tactus.internal.cluster.replicationcodec.HandOverDecoder;
import dev.tactus.internal.cluster.replicationcodec.HostCommandsDecoder;
import dev.tactus.internal.cluster.replicationcodec.LoginsHeldEncoder;
import dev.tactus.internal.cluster.replicationcodec.MembersDecoder;
import dev.tactus.internal.cluster.replicationcodec.MessageHeaderDecoder;
import dev.tactus.internal.cluster.replicationcodec.SnapshotHeadDecoder;
import dev.tactus.internal.cluster.replicationcodec.SnapshotPartDecoder;
import dev.tactus.internal.cluster.replicationcodec.StoredEncoder;
import dev.tactus.internal.cluster.replicationcodec.SyncDecoder;
import dev.tactus.internal.server.takeover.MembershipCodec;
import dev.tactus.internal.server.takeover.Takeover;
import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.wire.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.ObjLongConsumer;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** A standby's end of one copy. It reads the primary's messages, and acknowledges only what it could take over with. */
public final class CopyReceiver {
    /** Hears what a standby has to act on. */
    public interface Listener {
        /** A server could take over with this copy from now on. */
        void onComplete(CopyReceiver copy, long nowNs);

        void onHandOver(long nowNs);

        /** The primary has no more use for the room's copies. */
        void onDetached(long nowNs);
    }

    /** Unpacks a state away from the network thread. */
    interface Unpacker {
        /** The state is null if it cannot be unpacked. */
        void unpack(PackedState packed, ObjLongConsumer<byte @Nullable []> then);
    }

    private final BundlesDecoder bundles = new BundlesDecoder();
    private final SyncDecoder sync = new SyncDecoder();
    private final StoredEncoder stored = new StoredEncoder();
    private final UnsafeBuffer bytes = new UnsafeBuffer(new byte[0]);
    private final int id;
    private final CopyHead head;
    private final RoomCopy copy;
    private final MessageQueue answers;
    private final Unpacker unpacker;
    private final int maxStateBytes;
    private final IntConsumer onDropped;
    private @Nullable Listener listener;
    private @Nullable PackedState arriving;
    private long arrivingPosition;
    private int arrivedBytes;
    private long tick;
    private long version;
    private long sentNs;
    private boolean announced;

    CopyReceiver(
            int id, CopyHead head, MessageQueue answers, Unpacker unpacker, int maxStateBytes, IntConsumer onDropped) {
        this.onDropped = onDropped;
        this.id = id;
        this.head = head;
        this.answers = answers;
        this.unpacker = unpacker;
        this.maxStateBytes = maxStateBytes;
        copy = new RoomCopy(head);
    }

    public CopyHead head() {
        return head;
    }

    /** Whether the client with this key and this random id is in the room. */
    public boolean hasClient(String fingerprint, long instance) {
        return copy.hasClient(fingerprint, instance);
    }

    /** How many clients the room has. */
    public int clients() {
        return copy.clients();
    }

    /** Accepts the copy. Without this call it counts as refused. */
    public void listen(Listener value) {
        listener = value;
    }

    /** Acknowledges nothing more, and tells the primary so. What the copy holds stays. */
    public void drop() {
        listener = null;
        onDropped.accept(id);
        answers.send(new DroppedEncoder()
                .wrapAndApplyHeader(answers.draft(), 0, answers.header())
                .copy(id)
                .limit());
    }

    /** Tells the primary how many of the room's clients wait here. */
    public void reportLogins(int clients) {
        answers.send(new LoginsHeldEncoder()
                .wrapAndApplyHeader(answers.draft(), 0, answers.header())
                .copy(id)
                .clients(clients)
                .limit());
    }

    /** The value for taking over as the given generation. It throws {@link MalformedException} if the parts do not fit. */
    public Takeover toTakeover(long generation) {
        return copy.toTakeover(generation);
    }

    boolean isDropped() {
        return listener == null;
    }

    void onMessage(DirectBuffer message, MessageHeaderDecoder header, long nowNs) {
        Listener current = listener;
        if (current == null) {
            return;
        }
        switch (header.templateId()) {
            case BundlesDecoder.TEMPLATE_ID -> {
                bundles.wrapAndApplyHeader(message, 0, header);
                requireRest(message, bundles.limit(), bundles.bytesLength());
                bundles.wrapBytes(bytes);
                if (!copy.append(bytes)) {
                    drop();
                }
            }
            case SyncDecoder.TEMPLATE_ID -> {
                sync.wrapAndApplyHeader(message, 0, header);
                tick = sync.tick();
                version = sync.version();
                sentNs = sync.sentNs();
                copy.sync(sync.reportedTick());
                acknowledge(nowNs);
            }
            case MembersDecoder.TEMPLATE_ID -> onMembers(new MembersDecoder().wrapAndApplyHeader(message, 0, header));
            case HostCommandsDecoder.TEMPLATE_ID ->
                onHostCommands(new HostCommandsDecoder().wrapAndApplyHeader(message, 0, header));
            case SnapshotHeadDecoder.TEMPLATE_ID ->
                onSnapshotHead(new SnapshotHeadDecoder().wrapAndApplyHeader(message, 0, header));
            case SnapshotPartDecoder.TEMPLATE_ID ->
                onSnapshotPart(new SnapshotPartDecoder().wrapAndApplyHeader(message, 0, header));
            case HandOverDecoder.TEMPLATE_ID -> current.onHandOver(nowNs);
            case DetachDecoder.TEMPLATE_ID -> current.onDetached(nowNs);
            default -> throw new MalformedException("an unknown message");
        }
    }

    private static void requireRest(DirectBuffer message, int offset, int length) {
        require(
                offset + BundlesDecoder.bytesHeaderLength() + length == message.capacity(),
                "a message of the wrong length");
    }

    private void onMembers(MembersDecoder in) {
        List<String> gone = new ArrayList<>();
        for (MembersDecoder.GoneDecoder seat : in.gone()) {
            gone.add(seat.key());
        }
        byte[] changed = new byte[in.changedLength()];
        in.getChanged(changed, 0, changed.length);
        copy.changeMembers(gone, MembershipCodec.decode(changed));
    }

    private void onHostCommands(HostCommandsDecoder in) {
        List<byte[]> commands = new ArrayList<>();
        for (HostCommandsDecoder.CommandsDecoder command : in.commands()) {
            require(command.bytesLength() <= Limits.COMMAND_BYTES, "a command that is too long");
            byte[] payload = new byte[command.bytesLength()];
            command.getBytes(payload, 0, payload.length);
            commands.add(payload);
        }
        copy.setHostCommands(commands);
    }

    private void onSnapshotHead(SnapshotHeadDecoder in) {
        require(PackedState.isPlausible(in.packedBytes(), in.stateBytes()), "a snapshot of impossible size");
        if (in.stateBytes() > maxStateBytes) {
            drop();
            return;
        }
        try {
            arriving = new PackedState(new byte[in.packedBytes()], in.packedBytes(), in.stateBytes(), in.checksum());
            arrivingPosition = in.position();
            arrivedBytes = 0;
        } catch (OutOfMemoryError e) {
            drop();
        }
    }

    private void onSnapshotPart(SnapshotPartDecoder in) {
        PackedState packed = arriving;
        int length = in.bytesLength();
        if (packed == null || length > packed.length() - arrivedBytes) {
            throw new MalformedException("a part of no snapshot");
        }
        arrivedBytes += in.getBytes(packed.array(), arrivedBytes, length);
        if (arrivedBytes == packed.length()) {
            arriving = null;
            long position = arrivingPosition;
            unpacker.unpack(packed, (state, nowNs) -> onUnpacked(state, position, nowNs));
        }
    }

    private void onUnpacked(byte @Nullable [] state, long position, long nowNs) {
        if (isDropped()) {
            return;
        }
        if (state != null && copy.offerState(state, position)) {
            acknowledge(nowNs);
        } else {
            drop();
        }
    }

    private void acknowledge(long nowNs) {
        if (copy.isComplete() && !announced && listener != null) {
            announced = true;
            listener.onComplete(this, nowNs);
        }
        if (copy.isComplete() && !isDropped()) {
            answers.send(stored.wrapAndApplyHeader(answers.draft(), 0, answers.header())
                    .copy(id)
                    .tick(tick)
                    .version(version)
                    .sentNs(sentNs)
                    .position(copy.position())
                    .snapshots((char) copy.snapshots())
                    .limit());
        }
    }
}

package dev.tactus.internal.cluster.replication;

import dev.tactus.internal.cluster.record.ServerId;
import dev.tactus.internal.cluster.replicationcodec.BundlesEncoder;
import dev.tactus.internal.cluster.replicationcodec.DetachEncoder;
import dev.tactus.internal.cluster.replicationcodec.GreetingEncoder;
import dev.tactus.internal.cluster.replicationcodec.HandOverEncoder;
import dev.tactus.internal.cluster.replicationcodec.HostCommandsEncoder;
import dev.tactus.internal.cluster.replicationcodec.MembersEncoder;
import dev.tactus.internal.cluster.replicationcodec.MessageHeaderDecoder;
import dev.tactus.internal.cluster.replicationcodec.SnapshotHeadEncoder;
import dev.tactus.internal.cluster.replicationcodec.SnapshotPartEncoder;
import dev.tactus.internal.cluster.replicationcodec.SyncEncoder;
import dev.tactus.internal.server.takeover.MembershipCodec;
import dev.tactus.internal.server.takeover.Takeover;
import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** Plays a primary's messages to a standby's end of a link, without a network. A script is a stream of records. */
public final class StandbyScript implements CopyReceiver.Listener {
    private static final ServerId SELF = new ServerId("standby:1", 2);

    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final MessageQueue answers = new MessageQueue(1, 1 << 20, () -> {});
    private final CopyTable copies =
            new CopyTable(SELF, answers, StandbyScript::unpack, 1 << 20, (primary, copy, nowNs) -> copy.listen(this));
    private @Nullable CopyReceiver complete;

    /** A script that has every message of a primary, and ends with a copy of this room. */
    public static byte[] of(Takeover room) {
        MessageQueue out = new MessageQueue(1, 1 << 20, () -> {});
        MutableDirectBuffer draft = out.draft();
        PackedState packed = PackedState.of(room.snapshot(), room.snapshot().length);
        byte[] members = MembershipCodec.encode(room.members());
        out.send(new GreetingEncoder()
                .wrapAndApplyHeader(draft, 0, out.header())
                .primaryInstance(1)
                .standbyInstance(SELF.instance())
                .primaryAddress("primary:1")
                .limit());
        out.send(new CopyHead(room.room(), 1, 1, room.header(), room.firstPosition()).encode(1, out));
        out.send(new SnapshotHeadEncoder()
                .wrapAndApplyHeader(draft, 0, out.header())
                .copy(1)
                .position(room.snapshotPosition())
                .packedBytes(packed.length())
                .stateBytes(packed.stateBytes())
                .checksum(packed.checksum())
                .limit());
        out.send(new SnapshotPartEncoder()
                .wrapAndApplyHeader(draft, 0, out.header())
                .copy(1)
                .putBytes(packed.array(), 0, packed.length())
                .limit());
        out.send(new BundlesEncoder()
                .wrapAndApplyHeader(draft, 0, out.header())
                .copy(1)
                .putBytes(room.bundles(), 0, room.bundles().length)
                .limit());
        MembersEncoder changes =
                new MembersEncoder().wrapAndApplyHeader(draft, 0, out.header()).copy(1);
        changes.goneCount(1).next().key("index 3");
        out.send(changes.putChanged(members, 0, members.length).limit());
        HostCommandsEncoder commands = new HostCommandsEncoder()
                .wrapAndApplyHeader(draft, 0, out.header())
                .copy(1);
        commands.commandsCount(1).next().putBytes(new byte[] {7}, 0, 1);
        out.send(commands.limit());
        out.send(new SyncEncoder()
                .wrapAndApplyHeader(draft, 0, out.header())
                .copy(1)
                .tick(2)
                .version(1)
                .reportedTick(room.reportedTick())
                .sentNs(0)
                .limit());
        out.send(new HandOverEncoder()
                .wrapAndApplyHeader(draft, 0, out.header())
                .copy(1)
                .limit());
        out.send(new DetachEncoder()
                .wrapAndApplyHeader(draft, 0, out.header())
                .copy(1)
                .limit());
        StreamBuffer stream = out.outbound().buffer();
        return Arrays.copyOf(stream.array(), (int) stream.end());
    }

    /** What the standby would take over with. It throws what would make the standby close the link or give up. */
    public Optional<Takeover> play(byte[] script) {
        StreamBuffer stream = StreamBuffer.of(script, script.length);
        RecordReader reader = new RecordReader(MessageQueue.MESSAGE_BYTES);
        for (DirectBuffer message = reader.peek(stream); message != null; message = reader.peek(stream)) {
            copies.onData(message, header.wrap(message, 0), 0);
            reader.release(stream);
        }
        return Optional.ofNullable(complete).map(copy -> copy.toTakeover(2));
    }

    @Override
    public void onComplete(CopyReceiver copy, long nowNs) {
        complete = copy;
    }

    @Override
    public void onHandOver(long nowNs) {}

    @Override
    public void onDetached(long nowNs) {}

    private static void unpack(PackedState packed, ObjLongConsumer<byte @Nullable []> then) {
        then.accept(packed.unpack(), 0);
    }
}

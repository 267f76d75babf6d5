package dev.tactus.internal.client;

import dev.tactus.config.Settings;
import dev.tactus.game.Reason;
import dev.tactus.internal.codec.AttachEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.SnapshotDecoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.Sideband;
import dev.tactus.internal.link.StreamSlot;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.stream.Inbound;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Receives one snapshot, on the main link or on a bulk channel of its own, and has it unpacked for the game. */
final class Download implements Receiver {
    private static final long OPEN_POLL_NS = 5_000_000;
    private static final String NO_MEMORY = "The world does not fit in this client's memory.";

    private final Context context;
    private final ClientAgent agent;
    private final Incoming incoming;
    private final Inbound inbound;
    private final int stateBytes;
    private final long checksum;
    private final UnsafeBuffer attach =
            new UnsafeBuffer(new byte[MessageHeaderEncoder.ENCODED_LENGTH + AttachEncoder.BLOCK_LENGTH]);
    private @Nullable StreamBuffer bytes;
    private @Nullable Channel channel;
    private @Nullable Link link;
    private long attachDueNs;
    private boolean attached;

    private Download(Context context, ClientAgent agent, Incoming incoming, SnapshotDecoder offer) {
        this.context = context;
        this.agent = agent;
        this.incoming = incoming;
        StreamBuffer buffer = new StreamBuffer(offer.packedBytes(), 0);
        bytes = buffer;
        inbound = new Inbound(offer.stream(), buffer);
        stateBytes = offer.stateBytes();
        checksum = offer.checksum();
    }

    /** Takes up an offer, or makes the client leave if the world is too large for it. */
    static @Nullable Download start(
            Context context,
            ClientAgent agent,
            Incoming incoming,
            SnapshotDecoder offer,
            Link main,
            PacketCipher cipher,
            long nowNs) {
        MalformedException.require(
                PackedState.isPlausible(offer.packedBytes(), offer.stateBytes()), "a snapshot of impossible size");
        int limit = context.get(Settings.SNAPSHOT_MAX_SIZE);
        if (offer.stateBytes() > limit) {
            agent.leave(
                    Reason.TOO_LARGE,
                    "The world has " + offer.stateBytes() + " bytes, and snapshot.max-size allows " + limit + ".",
                    nowNs);
            return null;
        }
        Download download;
        try {
            download = new Download(context, agent, incoming, offer);
        } catch (OutOfMemoryError e) {
            agent.leave(Reason.TOO_LARGE, NO_MEMORY, nowNs);
            return null;
        }
        (offer.bulkLane() == 0 ? main : download.dial(offer, cipher, nowNs))
                .receive(StreamSlot.SNAPSHOT, download.inbound);
        return download;
    }

    int stream() {
        return inbound.id();
    }

    boolean isComplete() {
        return incoming.downloaded;
    }

    boolean isLost(long nowNs) {
        return link != null && nowNs - link.heardNs() > Protocol.BULK_SILENCE_NS;
    }

    /** Does what is due, and returns when to call again. */
    long service(long nowNs) {
        StreamBuffer buffer = bytes;
        if (buffer == null) {
            return Long.MAX_VALUE;
        }
        incoming.progress = (double) buffer.end() / buffer.capacity();
        if (buffer.free() == 0) {
            finish(buffer, nowNs);
            return Long.MAX_VALUE;
        }
        if (link == null || channel == null) {
            return Long.MAX_VALUE;
        }
        if (attached) {
            return link.flush(nowNs);
        }
        if (nowNs >= attachDueNs) {
            attachDueNs = nowNs + (channel.send(attach, 0, attach.capacity()) ? Protocol.REPEAT_NS : OPEN_POLL_NS);
        }
        return attachDueNs;
    }

    void close() {
        if (!incoming.downloaded) {
            incoming.underWay = false;
        }
        bytes = null;
        inbound.discard();
        if (channel != null && link != null) {
            channel.close();
            context.bulletin().count(link.bytesIn(), link.bytesOut());
        }
        channel = null;
        link = null;
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long platformNs) {
        attached |= link != null && link.onDatagram(buffer, offset, length, platformNs - context.zeroNs());
    }

    @Override
    public void onClosed(long platformNs) {
        // The silence that follows makes the client reconnect.
    }

    private Link dial(SnapshotDecoder offer, PacketCipher cipher, long nowNs) {
        new AttachEncoder()
                .wrapAndApplyHeader(attach, 0, new MessageHeaderEncoder())
                .ticketHigh(offer.ticketHigh())
                .ticketLow(offer.ticketLow());
        Channel bulk = context.platform().dial(Lane.BULK, this);
        Link.Role role = new Link.Role(Lane.BULK, true, context.origin().packet());
        channel = bulk;
        link = new Link(bulk, cipher.lane(offer.bulkLane()), role, Sideband.NONE, context.workbench(), nowNs);
        context.tracer().watch(link, role);
        return link;
    }

    private void finish(StreamBuffer buffer, long nowNs) {
        if (link != null) {
            link.sendNow(nowNs);
        }
        incoming.downloaded = true;
        close();
        PackedState packed = new PackedState(buffer.array(), buffer.capacity(), stateBytes, checksum);
        context.platform().slowWork().execute(() -> {
            try {
                incoming.state = packed.unpack();
                incoming.underWay = false;
                context.platform().wakeCaller();
            } catch (MalformedException e) {
                context.mailbox().post(at -> agent.onMalformed(MalformedException.describe(e), at));
            } catch (OutOfMemoryError e) {
                context.mailbox().post(at -> agent.leave(Reason.TOO_LARGE, NO_MEMORY, at));
            } catch (Throwable e) {
                context.mailbox().post(at -> agent.leave(Reason.FAILED, "Unpacking the world failed: " + e, at));
            }
        });
    }
}

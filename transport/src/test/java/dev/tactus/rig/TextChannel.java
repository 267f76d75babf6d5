package dev.tactus.rig;

import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.ChannelKey;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.platform.Receiver;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** One end of a {@link ScriptedAgent}'s channel, which carries text, takes all of it as authentic and keeps it. */
public final class TextChannel implements Receiver {
    /** Stands in for the key that a link would give its channel. */
    public static final ChannelKey KEY = new ChannelKey() {
        @Override
        public ChannelKey lane(int lane) {
            return this;
        }

        @Override
        public int seal(long number, long position, byte[] plain, int length, byte[] sealed, int offset) {
            throw new UnsupportedOperationException("Only punching seals with a channel's key");
        }

        @Override
        public int open(long number, long position, byte[] sealed, int offset, int length, byte[] plain) {
            return -1;
        }

        @Override
        public long ownTag(long value) {
            return ~value;
        }

        @Override
        public long peerTag(long value) {
            return ~value;
        }
    };

    public final Queue<String> received = new ConcurrentLinkedQueue<>();
    public final Lane lane;
    public final Channel channel;

    private final ScriptedAgent agent;
    private volatile @Nullable Receiver substitute;
    private volatile boolean closedByTransport;

    TextChannel(ScriptedAgent agent, Lane lane, Function<Receiver, Channel> opening) {
        this.agent = agent;
        this.lane = lane;
        channel = opening.apply(this);
        channel.secure(KEY);
    }

    public boolean isOpen() {
        return agent.call(channel::isOpen);
    }

    public boolean wasClosedByTransport() {
        return closedByTransport;
    }

    public boolean send(String text) {
        return agent.call(() -> sendHere(text));
    }

    /** Only for the network thread. Zeros pad a short text, and the receiver takes them off. */
    public boolean sendHere(String text) {
        byte[] bytes =
                Arrays.copyOf(text.getBytes(StandardCharsets.US_ASCII), Math.max(Channel.MIN_BYTES, text.length()));
        return channel.send(new UnsafeBuffer(bytes), 0, bytes.length);
    }

    public void close() {
        agent.call(() -> {
            channel.close();
            return true;
        });
    }

    public void awaitText(String text) {
        Await.until("\"" + text.strip() + "\" arrives", () -> received.contains(text));
    }

    /** Hands later datagrams to another receiver. */
    public void divert(Receiver receiver) {
        substitute = receiver;
    }

    @Override
    public void onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        channel.onAuthentic(true);
        Receiver other = substitute;
        if (other == null) {
            received.add(buffer.getStringWithoutLengthAscii(offset, length).replace("\0", ""));
        } else {
            other.onDatagram(buffer, offset, length, nowNs);
        }
    }

    @Override
    public void onClosed(long nowNs) {
        closedByTransport = true;
    }
}

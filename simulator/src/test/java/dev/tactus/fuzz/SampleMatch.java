package dev.tactus.fuzz;

import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.HashEncoder;
import dev.tactus.internal.codec.JoinedEncoder;
import dev.tactus.internal.codec.ReasonCode;
import dev.tactus.internal.replica.BundleListener;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.wire.EventWriter;
import dev.tactus.internal.wire.MatchTerms;
import java.util.Arrays;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;

/** A valid state of two players after one tick, and bundles with every kind of event that can follow it. */
final class SampleMatch {
    static final MatchTerms TERMS =
            new MatchTerms(1, 2, 60, 1, 8, 0, 1_000_000_000, 500_000_000, new UnsafeBuffer(new byte[0]));
    private static final byte[] NONE = new byte[0];

    private record Entry(EventType type, int player, byte[] payload) {}

    private static final byte[] FIRST = bundleOf(
            new Entry(EventType.JOINED, 0, joined("Ann")),
            new Entry(EventType.JOINED, 3, joined("Bob")),
            new Entry(EventType.HELD, 0, new byte[] {1, 2}));

    static final List<byte[]> BUNDLES = List.of(
            bundleOf(
                    new Entry(EventType.COMMAND, 0, new byte[] {7}),
                    new Entry(EventType.REFUSED, 3, NONE),
                    new Entry(EventType.CLEARED, 0, NONE),
                    new Entry(EventType.HASH, -1, hash()),
                    new Entry(EventType.PAUSED, -1, NONE)),
            bundleOf(
                    new Entry(EventType.LEFT, 3, new byte[] {(byte) ReasonCode.KICKED.value()}),
                    new Entry(EventType.FORGOTTEN, 3, NONE),
                    new Entry(EventType.JOINED, 3, joined("Cy"))),
            bundleOf(
                    new Entry(EventType.TICK_RATE, -1, new byte[] {30, 0}),
                    new Entry(EventType.END, -1, new byte[] {9}),
                    new Entry(EventType.CLOSED, -1, NONE)));

    private SampleMatch() {}

    static Replica<SumWorld> started() {
        Replica<SumWorld> replica = new Replica<>(SumWorld.GAME, TERMS, 0);
        replica.step(new UnsafeBuffer(FIRST), BundleListener.NONE);
        return replica;
    }

    static byte[] save(Replica<SumWorld> replica) {
        StateBytes out = new StateBytes(256, 1 << 20);
        replica.save(out);
        return Arrays.copyOf(out.array(), out.size());
    }

    static byte[] empty() {
        return bundleOf();
    }

    private static byte[] bundleOf(Entry... entries) {
        UnsafeBuffer buffer = new UnsafeBuffer(new byte[256]);
        EventWriter events = new EventWriter();
        events.begin(buffer);
        for (Entry entry : entries) {
            events.add(entry.type(), entry.player(), 0, new UnsafeBuffer(entry.payload()), 0, entry.payload().length);
        }
        return Arrays.copyOf(buffer.byteArray(), events.finish());
    }

    private static byte[] joined(String name) {
        UnsafeBuffer buffer = new UnsafeBuffer(new byte[64]);
        JoinedEncoder joined = new JoinedEncoder().wrap(buffer, 0).name(name).putJoinData(new byte[] {5}, 0, 1);
        return Arrays.copyOf(buffer.byteArray(), joined.limit());
    }

    private static byte[] hash() {
        byte[] bytes = new byte[HashEncoder.BLOCK_LENGTH];
        new HashEncoder().wrap(new UnsafeBuffer(bytes), 0).tick(1).hash(77);
        return bytes;
    }
}

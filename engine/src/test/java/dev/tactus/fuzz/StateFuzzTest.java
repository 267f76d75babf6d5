package dev.tactus.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.tactus.internal.codec.BundleEncoder;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.HashEncoder;
import dev.tactus.internal.codec.JoinedEncoder;
import dev.tactus.internal.codec.ReasonCode;
import dev.tactus.internal.replica.Receipts;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.snapshot.Packed;
import dev.tactus.internal.state.StateBytes;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Terms;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a client builds its state from: bundles and snapshots. Whatever it accepts must survive a save and a load. */
class StateFuzzTest {
    private static final Terms TERMS = new Terms(1, 2, 60, 1, 8, 0, 1, 1, new UnsafeBuffer(new byte[0]));
    private static final byte[] NONE = new byte[0];

    private record Entry(EventType type, int player, byte[] payload) {}

    private static final byte[] FIRST = bundleOf(
            new Entry(EventType.JOINED, 0, joined("Ann")),
            new Entry(EventType.JOINED, 3, joined("Bob")),
            new Entry(EventType.HELD, 0, new byte[] {1, 2}));

    private static final List<byte[]> BUNDLES = List.of(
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

    @Test
    void theSamplesAreValid() {
        for (byte[] bundle : BUNDLES) {
            Replica<Tally> replica = started();
            replica.step(new UnsafeBuffer(bundle), Receipts.NONE);
            assertThat(replica.state().tick()).isEqualTo(2);
        }
    }

    static Stream<Arguments> bundles() {
        return Seeds.around(BUNDLES, 300);
    }

    @FuzzTest
    @MethodSource("bundles")
    void bundle(byte[] bytes) {
        Replica<Tally> replica = started();
        try {
            replica.step(new UnsafeBuffer(bytes), Receipts.NONE);
        } catch (MalformedException refused) {
            return;
        }
        assertSurvivesASnapshot(replica);
    }

    static Stream<Arguments> states() {
        return Seeds.around(List.of(save(started())), 300);
    }

    @FuzzTest
    @MethodSource("states")
    void state(byte[] bytes) {
        Replica<Tally> replica;
        try {
            replica = Replica.load(Tally.GAME, TERMS, bytes);
        } catch (MalformedException refused) {
            return;
        } catch (IllegalStateException inTheGamesPart) {
            assertThat(inTheGamesPart).hasMessageContaining("load()");
            return;
        }
        if (!replica.state().isClosed()) {
            replica.step(new UnsafeBuffer(bundleOf()), Receipts.NONE);
        }
        assertSurvivesASnapshot(replica);
    }

    static Stream<Arguments> blocks() {
        byte[] state = save(started());
        Packed packed = Packed.of(state, state.length);
        return Seeds.around(List.of(Arrays.copyOf(packed.array(), packed.length())), 200);
    }

    @FuzzTest
    @MethodSource("blocks")
    void packedState(byte[] block) {
        byte[] state = save(started());
        long checksum = Packed.of(state, state.length).checksum();
        try {
            assertThat(new Packed(block, block.length, state.length, checksum).unpack())
                    .isEqualTo(state);
        } catch (MalformedException refused) {
            assertThat(refused).hasMessageContaining("snapshot");
        }
    }

    private static void assertSurvivesASnapshot(Replica<Tally> replica) {
        assertThat(Replica.load(Tally.GAME, TERMS, save(replica)).hash()).isEqualTo(replica.hash());
    }

    private static Replica<Tally> started() {
        Replica<Tally> replica = new Replica<>(Tally.GAME, TERMS, 0);
        replica.step(new UnsafeBuffer(FIRST), Receipts.NONE);
        return replica;
    }

    private static byte[] save(Replica<Tally> replica) {
        StateBytes out = new StateBytes(256, 1 << 20);
        replica.save(out);
        return Arrays.copyOf(out.array(), out.size());
    }

    private static byte[] bundleOf(Entry... entries) {
        UnsafeBuffer buffer = new UnsafeBuffer(new byte[256]);
        BundleEncoder bundle = new BundleEncoder().wrap(buffer, 0);
        BundleEncoder.EventsEncoder events = bundle.eventsCount(entries.length);
        for (Entry entry : entries) {
            events.next()
                    .type(entry.type())
                    .player((short) entry.player())
                    .putPayload(entry.payload(), 0, entry.payload().length);
        }
        return Arrays.copyOf(buffer.byteArray(), bundle.limit());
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

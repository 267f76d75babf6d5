package dev.tactus.fuzz;

import static dev.tactus.fuzz.SampleMatch.BUNDLES;
import static dev.tactus.fuzz.SampleMatch.TERMS;
import static dev.tactus.fuzz.SampleMatch.save;
import static dev.tactus.fuzz.SampleMatch.started;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.tactus.internal.replica.BundleListener;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.wire.MalformedException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a client builds its state from: bundles and snapshots. Whatever it accepts must survive a save and a load. */
class StateFuzzTest {
    @Test
    void theSamplesAreValid() {
        for (byte[] bundle : BUNDLES) {
            Replica<SumWorld> replica = started();
            replica.step(new UnsafeBuffer(bundle), BundleListener.NONE);
            assertThat(replica.state().tick()).isEqualTo(2);
        }
    }

    static Stream<Arguments> bundles() {
        return FuzzSeeds.around(BUNDLES, 300);
    }

    @MethodSource("bundles")
    @FuzzTest
    void bundle(byte[] bytes) {
        Replica<SumWorld> replica = started();
        try {
            replica.step(new UnsafeBuffer(bytes), BundleListener.NONE);
        } catch (MalformedException refused) {
            return;
        }
        assertSurvivesASnapshot(replica);
    }

    static Stream<Arguments> states() {
        return FuzzSeeds.around(List.of(save(started())), 300);
    }

    @MethodSource("states")
    @FuzzTest
    void state(byte[] bytes) {
        Replica<SumWorld> replica;
        try {
            replica = Replica.load(SumWorld.GAME, TERMS, bytes);
        } catch (MalformedException refused) {
            return;
        } catch (IllegalStateException inTheGamesPart) {
            assertThat(inTheGamesPart).hasMessageContaining("load()");
            return;
        }
        if (!replica.state().isClosed()) {
            replica.step(new UnsafeBuffer(SampleMatch.empty()), BundleListener.NONE);
        }
        assertSurvivesASnapshot(replica);
    }

    static Stream<Arguments> blocks() {
        byte[] state = save(started());
        PackedState packed = PackedState.of(state, state.length);
        return FuzzSeeds.around(List.of(Arrays.copyOf(packed.array(), packed.length())), 200);
    }

    /** A compressed snapshot is refused, or gives exactly the state that was packed. */
    @MethodSource("blocks")
    @FuzzTest
    void packedState(byte[] block) {
        byte[] state = save(started());
        long checksum = PackedState.of(state, state.length).checksum();
        try {
            assertThat(new PackedState(block, block.length, state.length, checksum).unpack())
                    .isEqualTo(state);
        } catch (MalformedException refused) {
            assertThat(refused).hasMessageContaining("snapshot");
        }
    }

    private static void assertSurvivesASnapshot(Replica<SumWorld> replica) {
        assertThat(Replica.load(SumWorld.GAME, TERMS, save(replica)).hash()).isEqualTo(replica.hash());
    }
}

package dev.tactus.internal.cluster.agones;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.tactus.config.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The states and the Counter, on virtual time. */
class GameServerLifecycleTest {
    private static final ServerUsage IDLE = rooms();
    private static final ServerUsage STANDBY = new ServerUsage(Set.of(), false, 1, true, false);
    private static final ServerUsage DRAINED = new ServerUsage(Set.of(), false, 0, true, true);

    private StandInSidecar sidecar;
    private GameServerLifecycle lifecycle;

    /** The clock overflows during most tests, as {@link System#nanoTime} may. */
    private long nowNs = Long.MAX_VALUE - 30_000_000_000L;

    @BeforeEach
    void start() throws IOException {
        sidecar = new StandInSidecar();
        Settings settings =
                Settings.defaults().with(Settings.MAX_ROOMS, 5).with(Settings.ROOM_LINGER, Duration.ofSeconds(20));
        lifecycle = new GameServerLifecycle(sidecar.client(), settings, "abcd", nowNs);
    }

    @AfterEach
    void stop() {
        sidecar.close();
    }

    @Test
    void aServerBecomesReadyOnceWithItsFingerprintAlreadyPublished() throws IOException {
        after(0, IDLE);
        after(100, IDLE);

        assertThat(sidecar.annotations).containsEntry("agones.dev/sdk-fingerprint", "abcd");
        assertThat(sidecar.calls)
                .containsOnlyOnce("POST /ready", "PUT /metadata/annotation")
                .containsSubsequence("PUT /metadata/annotation", "POST /ready");
    }

    @Test
    void aFailingServerNeitherPingsNorBecomesReady() throws IOException {
        lifecycle.update(IDLE, false, nowNs);
        assertThat(sidecar.calls).doesNotContain("POST /health", "POST /ready");

        after(1, IDLE);
        assertThat(sidecar.calls).contains("POST /health", "POST /ready");
    }

    @Test
    void aReadyThatHasNoEffectIsRepeatedButNotAtOnce() throws IOException {
        sidecar.forgets = true;
        after(0, IDLE);
        sidecar.forgets = false;

        assertThat(after(9, IDLE)).isEqualTo("Scheduled");
        assertThat(after(1, IDLE)).isEqualTo("Ready");
    }

    @ParameterizedTest
    @ValueSource(strings = {"RequestReady", "Reserved", "Allocated", "Unhealthy", "Shutdown"})
    void anIdleServerLeavesTheStateThatItFindsAlone(String state) throws IOException {
        sidecar.state = state;

        assertThat(after(0, IDLE)).isEqualTo(state);
    }

    @Test
    void aServerThatHoldsOnlyStandbysStaysAllocatedUntilTheyHaveGone() throws IOException {
        after(0, IDLE);
        assertThat(after(1, STANDBY)).isEqualTo("Allocated");
        after(1, STANDBY);
        assertThat(after(3600, STANDBY)).isEqualTo("Allocated");
        assertThat(sidecar.count).isZero();

        assertThat(after(19, IDLE)).isEqualTo("Allocated");
        assertThat(after(1, IDLE)).isEqualTo("Ready");
    }

    @Test
    void anAllocationThatNobodyUsesLapsesAndEachFurtherOneGetsItsOwnMinute() throws IOException {
        after(0, IDLE);
        sidecar.allocate(1);
        after(1, IDLE);
        sidecar.allocate(1);
        after(50, IDLE);
        assertThat(sidecar.count).isEqualTo(2);

        assertThat(after(59, IDLE)).isEqualTo("Allocated");
        assertThat(sidecar.count).isEqualTo(1);
        assertThat(after(1, IDLE)).isEqualTo("Ready");
        assertThat(sidecar.count).isZero();
        assertThat(lifecycle.isFinished()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterPlayInTheMainRoomALoneServerEndsAndOneOfAClusterIsOfferedAgain(boolean clustered) throws IOException {
        ServerUsage playing = new ServerUsage(Set.of(), true, 0, clustered, false);
        after(0, IDLE);
        after(1, playing);
        after(1, playing);
        after(100, playing);
        assertThat(lifecycle.isFinished()).isFalse();

        assertThat(after(20, IDLE)).isEqualTo(clustered ? "Ready" : "Allocated");
        assertThat(lifecycle.isFinished()).isEqualTo(!clustered);
    }

    @Test
    void aDrainedServerOffersNoRoomAndEnds() throws IOException {
        sidecar.allocate(1);
        after(0, rooms("a"));
        after(1, DRAINED);
        assertThat(sidecar.capacity).isZero();

        assertThat(after(60, DRAINED)).isEqualTo("Allocated");
        assertThat(lifecycle.isFinished()).isTrue();
    }

    @Test
    void aRoomTakesUpItsReservationAndFreesItsPlaceWhenItCloses() throws IOException {
        after(0, IDLE);
        sidecar.allocate(2);
        after(1, rooms("a"));
        after(1, rooms("a", "b"));
        assertThat(sidecar.count).isEqualTo(2);

        after(1, rooms("a", "b", "uninvited"));
        assertThat(sidecar.count).isEqualTo(3);
        after(1, rooms("b"));
        assertThat(sidecar.count).isEqualTo(1);
    }

    @Test
    void anAllocationThatCrossesAnUpdateOfTheCountIsKept() throws IOException {
        after(0, rooms("a", "b"));
        sidecar.beforePatch = () -> sidecar.allocate(1);
        after(1, rooms("a"));
        sidecar.beforePatch = () -> {};
        after(1, rooms("a"));

        assertThat(sidecar.count).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(longs = {2, Long.MAX_VALUE})
    void theCapacityIsTheLowerOfTheFleetsAndTheServersAndBoundsTheCount(long fleets) throws IOException {
        sidecar.capacity = fleets;
        after(0, rooms("a", "b", "c", "d", "e", "f"));

        assertThat(sidecar.capacity).isEqualTo(Math.min(fleets, 4));
        assertThat(sidecar.count).isEqualTo(sidecar.capacity);
    }

    @Test
    void withoutTheCounterTheStatesStillFollow() throws IOException {
        sidecar.hasCounter = false;
        after(0, IDLE);

        assertThat(after(1, rooms("a"))).isEqualTo("Allocated");
        assertThat(sidecar.calls).noneMatch(call -> call.contains("counters"));
    }

    @Test
    void whatHappenedWhileTheSidecarWasAwayIsReportedWhenItIsBack() throws IOException {
        after(0, IDLE);
        sidecar.close();
        assertThatIOException().isThrownBy(() -> after(1, rooms("a"))).withMessageContaining("does not answer");
        sidecar.restart();

        assertThat(after(1, rooms("a"))).isEqualTo("Allocated");
        assertThat(sidecar.count).isEqualTo(1);
    }

    private String after(long seconds, ServerUsage usage) throws IOException {
        nowNs += seconds * 1_000_000_000L;
        lifecycle.update(usage, true, nowNs);
        return sidecar.state;
    }

    private static ServerUsage rooms(String... names) {
        return new ServerUsage(Set.of(names), false, 0, false, false);
    }
}

package dev.tactus.internal.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ClientPathTest {
    private static final long MS = 1_000_000;

    private final ClientPath<String> path = new ClientPath<>("home", new SplittableRandom(1)::nextLong);

    @Test
    void aCandidateMayHaveThreeTimesWhatItSent() {
        path.onPacket("train", 60, true, 0);
        path.onPacket("train", 40, false, 0);

        assertThat(path.chargeCandidate(301)).isNull();
        assertThat(path.chargeCandidate(300)).isEqualTo("train");
        assertThat(path.chargeCandidate(1)).isNull();
    }

    @Test
    void aLatePacketNeitherMakesNorEndsACandidate() {
        assertThat(path.onPacket("train", 100, false, 0)).isFalse();
        assertThat(path.chargeCandidate(1)).isNull();

        path.onPacket("train", 100, true, 0);
        path.onPacket("home", 100, false, 0);
        assertThat(path.chargeCandidate(1)).isEqualTo("train");

        path.onPacket("home", 100, true, 0);
        assertThat(path.chargeCandidate(1)).isNull();
    }

    @Test
    void onlyItsOwnChallengeEchoedFromThereProvesACandidate() {
        path.onPacket("train", 1000, true, 0);
        long trains = path.challenge();
        path.onPacket("office", 10, true, 0);

        path.onEcho("office", trains);
        path.onEcho("train", path.challenge());
        assertThat(path.proven()).isEqualTo("home");
        assertThat(path.chargeCandidate(31)).as("credit is not inherited").isNull();

        path.onEcho("office", path.challenge());
        assertThat(path.proven()).isEqualTo("office");
    }

    @Test
    void aChallengeIsRepeatedAtMostEvery25Ms() {
        assertThat(path.onPacket("train", 64, true, -MS)).isTrue();
        assertThat(path.onPacket("train", 64, true, 23 * MS)).isFalse();
        assertThat(path.onPacket("train", 64, true, 24 * MS)).isTrue();
    }
}

package dev.tactus.internal.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.platform.ClientPath.Action;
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
        assertThat(path.onPacket("train", 100, false, 0)).isEqualTo(Action.NONE);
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

        path.onEcho("office", trains, false);
        path.onEcho("train", path.challenge(), false);
        assertThat(path.proven()).isEqualTo("home");
        assertThat(path.chargeCandidate(31)).as("credit is not inherited").isNull();

        path.onEcho("office", path.challenge(), false);
        assertThat(path.proven()).isEqualTo("office");
    }

    @Test
    void aChallengeIsRepeatedAtMostEvery25Ms() {
        assertThat(path.onPacket("train", 64, true, -MS)).isEqualTo(Action.CHALLENGE);
        assertThat(path.onPacket("train", 64, true, 23 * MS)).isEqualTo(Action.NONE);
        assertThat(path.onPacket("train", 64, true, 24 * MS)).isEqualTo(Action.CHALLENGE);
    }

    @Test
    void aNewAddressIsTestedUntilItEchoesInTheLargestDatagram() {
        moveTo("train");
        assertThat(path.onPacket("train", 64, true, 0)).isEqualTo(Action.TEST_SIZE);
        assertThat(path.onPacket("train", 64, true, 199 * MS)).isEqualTo(Action.NONE);

        path.onEcho("train", path.sizeChallenge(), false);
        path.onEcho("train", path.challenge(), true);
        assertThat(path.onPacket("train", 64, true, 200 * MS)).isEqualTo(Action.TEST_SIZE);

        path.onEcho("train", path.sizeChallenge(), true);
        assertThat(path.onPacket("train", 64, true, 400 * MS)).isEqualTo(Action.NONE);
    }

    @Test
    void aNewAddressThatFailsTwentyTestsOfSizeClosesTheChannel() {
        moveTo("train");
        for (int i = 0; i < 20; i++) {
            assertThat(path.onPacket("train", 64, true, i * 200 * MS)).isEqualTo(Action.TEST_SIZE);
        }
        assertThat(path.onPacket("train", 64, true, 4000 * MS)).isEqualTo(Action.CLOSE);
    }

    private void moveTo(String address) {
        path.onPacket(address, 64, true, 0);
        path.onEcho(address, path.challenge(), false);
    }
}

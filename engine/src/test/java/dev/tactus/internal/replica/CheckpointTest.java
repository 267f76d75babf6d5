package dev.tactus.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.game.Inexact;
import dev.tactus.internal.wire.MalformedException;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest {
    private static final String DIGEST = "0700000000000000";

    @Test
    void itsPartsFollowTheDigestEachBehindItsLength() {
        Checkpoint.Decoded decoded =
                Checkpoint.decode(HexFormat.of().parseHex(DIGEST + "0100000001" + "020000000203" + "0100000004"));

        assertThat(decoded.digest()).isEqualTo(7);
        assertThat(decoded.engine()).containsExactly(1);
        assertThat(decoded.game()).containsExactly(2, 3);
        assertThat(decoded.bundles()).containsExactly(new byte[] {4});
    }

    @ParameterizedTest
    @ValueSource(strings = {"07", DIGEST + "00000000", DIGEST + "0000000001", DIGEST + "ffffff7f", DIGEST + "ffffffff"})
    void oneThatIsCutOrHasAnImpossibleLengthIsMalformed(String hex) {
        assertThatThrownBy(() -> Checkpoint.decode(HexFormat.of().parseHex(hex)))
                .isInstanceOf(MalformedException.class);
    }

    @Test
    void itCannotMakeALoaderStepMoreThanTheLongestInterval() {
        byte[] emptyParts = new byte[Long.BYTES + Integer.BYTES * (3 + Inexact.MAX_RELOAD_INTERVAL)];

        assertThatThrownBy(() -> Checkpoint.decode(emptyParts)).hasMessageContaining("too many ticks");
    }
}

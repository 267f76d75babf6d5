package dev.tactus.internal.server.seat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.server.takeover.Membership;
import dev.tactus.internal.server.takeover.SeatImage;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** A returning client whose key has a seat under another instance, after a takeover. */
class RestoredSeatTest {
    private static final DirectBuffer NOTHING = new UnsafeBuffer(new byte[0]);
    private static final List<SeatClaim> OTHER_INSTANCE =
            List.of(new SeatClaim("key", "", 2, true, false, false, "Ann", NOTHING));

    private final SeatTable seats = new SeatTable(1, 1, 0, 1, player -> {});

    @Test
    void isRefusedOnlyIfTheSeatsAreKnownToBeUpToDate() {
        SeatImage image =
                new SeatImage(0, 0, "key", "", false, "Ann", NOTHING, 1, 1, 0, 0, true, false, true, 0, false, null);
        seats.restore(
                new Membership(new Membership.Terms(false, false, false, 60, false, 0, 1), List.of(image), List.of()));
        assertThat(seats.examine(OTHER_INSTANCE, 0)).isEqualTo(SeatTable.Obstacle.REPLACED);

        seats.doubtInstances();

        assertThat(seats.examine(OTHER_INSTANCE, 0)).isNull();
        assertThat(seats.occupy(OTHER_INSTANCE).get(0).tenure()).isEqualTo(2);
    }
}

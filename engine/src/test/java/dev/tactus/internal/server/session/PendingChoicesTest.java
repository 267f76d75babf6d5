package dev.tactus.internal.server.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.server.seat.SeatClaim;
import dev.tactus.internal.server.seat.SeatTable;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class PendingChoicesTest {
    private static final long MS = 1_000_000;
    private static final DirectBuffer DATA = new UnsafeBuffer(new byte[] {1});

    private final List<Boolean> applied = new ArrayList<>();
    private final List<Seat> seats = new SeatTable(1, 1, 0, 1, player -> {})
            .occupy(List.of(new SeatClaim("key", "", 1, false, false, false, "Ann", DATA)));

    // The join data never changes here, so no check is needed.
    private final PendingChoices choices = new PendingChoices(seats, null, null, null, (local, ready, data) -> {
        applied.add(ready);
        seats.get(local).choose(ready, data);
    });

    @Test
    void anUnchangedChoiceIsIgnored() {
        choices.add(0, false, DATA, 0);

        assertThat(applied).isEmpty();
        assertThat(choices.isEmpty()).isTrue();
    }

    @Test
    void ofAFloodOnlyTheLatestIsAppliedAfter100Milliseconds() {
        for (int i = 0; i < 100; i++) {
            choices.add(0, i % 2 == 0, DATA, i * MS);
        }
        assertThat(applied).containsExactly(true);

        choices.applyIfDue(100 * MS);
        assertThat(applied).containsExactly(true, false);
    }
}

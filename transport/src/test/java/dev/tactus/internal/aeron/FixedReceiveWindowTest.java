package dev.tactus.internal.aeron;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.internal.gate.StreamLayout;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class FixedReceiveWindowTest {
    private final FixedReceiveWindow window = new FixedReceiveWindow(StreamLayout.UP_TERM_BYTES);

    @Test
    void aStatusIsDueLongBeforeTheSenderReachesItsLimit() {
        window.wantStatus(0);
        window.onStatusSent(0);

        assertThat(window.isStatusDue(StreamLayout.MTU, 0)).isFalse();
        assertThat(window.isStatusDue(window.limit() / 4, 0)).isTrue();
    }

    @Test
    void aTrickleGetsAStatusOftenEnoughToKeepANatOpen() {
        window.wantStatus(0);
        window.onStatusSent(0);

        assertThat(window.isStatusDue(64, TimeUnit.SECONDS.toNanos(1))).isFalse();
        assertThat(window.isStatusDue(64, TimeUnit.SECONDS.toNanos(2))).isTrue();
    }
}

package dev.tactus.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.game.Reason;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class ShortFormTest {
    @Property(seed = "4")
    void aNearbyNumberIsRestored(@ForAll @LongRange(max = 1L << 62) long near, @ForAll short step, @ForAll int leap) {
        assertThat(ShortForm.widen16((int) (near + step) & 0xFFFF, near)).isEqualTo(near + step);
        assertThat(ShortForm.widen32((near + leap) & 0xFFFF_FFFFL, near)).isEqualTo(near + leap);
    }

    @Property
    void everyReasonHasACode(@ForAll Reason reason) {
        assertThat(Reasons.decode(Reasons.encode(reason))).isEqualTo(reason);
    }
}

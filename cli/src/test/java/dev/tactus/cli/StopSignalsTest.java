package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StopSignalsTest {
    private final List<String> done = new ArrayList<>();
    private long nowNs;
    private final StopSignals signals = new StopSignals(() -> done.add("ask"), () -> done.add("insist"), () -> nowNs);

    @Test
    void theFirstSignalOnlyAsksHoweverLateItComes() {
        nowNs += 100 * StopSignals.SAME_REQUEST_NS;
        signals.run();

        assertThat(done).containsExactly("ask");
    }

    @Test
    void anEchoIsIgnoredAndALaterSignalInsists() {
        signals.run();
        nowNs += StopSignals.SAME_REQUEST_NS;
        signals.run();
        assertThat(done).containsExactly("ask");

        nowNs++;
        signals.run();
        assertThat(done).containsExactly("ask", "insist");
    }
}

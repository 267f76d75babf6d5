package dev.tactus.bench.rig;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ProblemsTest {
    @Test
    void aDesyncIsFoundAmongOtherProblems() {
        String desyncs = Problems.desyncs(12);

        assertThat(List.of(desyncs, Problems.all(desyncs, "late"), Problems.all("late", desyncs, "lost")))
                .allMatch(Problems::hasDesync);
    }

    @Test
    void aMessageThatQuotesTheWordIsNoDesync() {
        assertThat(List.of(Problems.desyncs(0), "cannot read desyncs.jar", "players dropped out (no desyncs): 2"))
                .noneMatch(Problems::hasDesync);
    }

    @Test
    void spinningThreadsNeedACoreEach() {
        assertThat(Problems.starved(2, 61))
                .isEqualTo("the machine was busy: spinning threads got 61% CPU of the 200% that they need");
        assertThat(Problems.starved(2, 195)).isEmpty();
        assertThat(Problems.starved(0, 3)).isEmpty();
    }
}

package dev.tactus.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RowProblemsTest {
    @Test
    void aDesyncIsFoundAmongOtherProblems() {
        String desyncs = RowProblems.desyncs(12);

        assertThat(List.of(desyncs, RowProblems.all(desyncs, "late"), RowProblems.all("late", desyncs, "lost")))
                .allMatch(RowProblems::hasDesync);
    }

    @Test
    void aMessageThatQuotesTheWordIsNoDesync() {
        assertThat(List.of(RowProblems.desyncs(0), "cannot read desyncs.jar", "players dropped out (no desyncs): 2"))
                .noneMatch(RowProblems::hasDesync);
    }

    @Test
    void spinningThreadsNeedACoreEach() {
        assertThat(RowProblems.starved(2, 61))
                .isEqualTo("the machine was busy: spinning threads got 61% CPU of the 200% that they need");
        assertThat(RowProblems.starved(2, 195)).isEmpty();
        assertThat(RowProblems.starved(0, 3)).isEmpty();
    }
}

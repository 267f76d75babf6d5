package dev.tactus.bench.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.bench.BenchResult;
import dev.tactus.bench.CollectingProgress;
import dev.tactus.bench.harness.RowProblems;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BusyMachineGuardTest {
    private record Row(boolean timed, boolean valid, String problem) implements BenchResult {}

    private final CollectingProgress<Row> out = new CollectingProgress<>();
    private MachineLoad load = new MachineLoad(0, 2, 0, 0, 0);
    private final BusyMachineGuard<Row> guard = new BusyMachineGuard<>(out, Row::timed, () -> Optional.of(load));

    @ParameterizedTest
    @CsvSource({"20, 10, ''", "195, 5, ''", "20, 100, 50%", "61, 139, 70%", "170, 30, 15%", "20, 30, ''"})
    void aRowIsInvalidIfOtherWorkTookMuchOfTheMachine(int own, int others, String share) {
        guard.onStage("measuring");
        second(own, others);
        guard.onRow(new Row(true, true, ""));

        String problem = share.isEmpty() ? "" : "the machine was busy: other work took " + share + " of its CPU time";
        assertThat(out.rows).containsExactly(new Row(true, share.isEmpty(), problem));
    }

    @Test
    void onlyTheTimedRowsOfTheBusyStretchAreMarkedAndTheyKeepTheirOwnProblems() {
        guard.onStage("first");
        second(10, 150);
        guard.onRow(new Row(false, true, ""));
        guard.onRow(new Row(true, false, "inputs lost: 1"));
        guard.onStage("second");
        second(10, 0);
        guard.onRow(new Row(true, true, ""));

        assertThat(out.rows).map(Row::valid).containsExactly(true, false, true);
        assertThat(out.rows.get(1).problem()).matches(RowProblems::hasBusy);
        assertThat(RowProblems.withoutBusy(out.rows.get(1).problem())).isEqualTo("inputs lost: 1");
    }

    @Test
    void onlyTheAllowedCoresCountAndStolenTimeIsWork() {
        List<String> stat = List.of(
                "cpu  9 9 9 9 9 9 9 9 0 0", "cpu0 7 7 7 7 7 7 7 7 0 0", "cpu1 1 2 4 8 16 32 64 128 0 0", "ctxt 5");

        assertThat(MachineLoad.parse(0, stat, List.of(1), 3)).isEqualTo(new MachineLoad(0, 1, 135, 120, 3));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void linuxGivesTheTotals() {
        MachineLoad now = MachineLoad.now().orElseThrow();

        assertThat(now.cores()).isPositive();
        assertThat(now.own()).isPositive();
    }

    /** Lets a second pass, in which the two cores have 200 ticks. */
    private void second(int own, int others) {
        load = new MachineLoad(
                load.atNs() + 1_000_000_000,
                2,
                load.worked() + own + others,
                load.notWorked() + 200 - own - others,
                load.own() + own);
    }
}

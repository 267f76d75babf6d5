package dev.tactus.bench.failover;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandAuditTest {
    private final CommandAudit audit = new CommandAudit();

    @ParameterizedTest
    @CsvSource({"1 2 3, false", "7 8 9, false", "1 2 4, true", "1 2 2 3, true", "1 3 2, true"})
    void numbersMustComeInARowFromTheFirstThatAPlayerSees(String numbers, boolean isFault) {
        CommandAudit.View view = audit.new View();

        Arrays.stream(numbers.split(" ")).forEach(number -> view.onCommand(0, Long.parseLong(number)));

        assertThat(audit.problem().contains("lost or doubled")).isEqualTo(isFault);
    }

    @Test
    void twoVersionsOfOneTickAreAFault() {
        audit.onDigest(5, 11);
        audit.onDigest(5, 11);
        assertThat(audit.problem()).isEmpty();

        audit.onDigest(5, 12);

        assertThat(audit.problem()).contains("different events");
    }
}

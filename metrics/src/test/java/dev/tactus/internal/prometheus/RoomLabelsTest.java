package dev.tactus.internal.prometheus;

import static dev.tactus.internal.prometheus.RoomLabels.KEPT_NS;
import static dev.tactus.internal.prometheus.RoomLabels.MAX_NAMES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RoomLabelsTest {
    @Test
    void roomsThatComeAndGoGetOnlySoManyLabelsAnHour() {
        RoomLabels labels = new RoomLabels();
        Set<String> ever = new HashSet<>();
        for (int i = 0; i < 2 * MAX_NAMES; i++) {
            ever.addAll(labels.admit(List.of("main", "room " + i), i));
        }

        assertThat(ever).hasSize(MAX_NAMES).contains("main");
        assertThat(labels.admit(List.of("main", "late"), 2 * KEPT_NS)).containsOnly("main", "late");
    }
}

package dev.tactus.internal.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tactus.hosting.ServerMonitor;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import org.junit.jupiter.api.Test;

class PrometheusExporterTest {
    @Test
    void aMonitorFindsThisModuleAndServesTheGamesOwnMetrics() throws IOException {
        try (ServerMonitor monitor = ServerMonitor.listen("127.0.0.1", 0)) {
            monitor.addGauge("game_queue_length", "Who waits.", () -> 3);
            monitor.addCounter("game_goals", "Goals.", () -> 7);

            try (InputStream in = URI.create("http://127.0.0.1:" + monitor.port() + "/metrics")
                    .toURL()
                    .openStream()) {
                assertThat(new String(in.readAllBytes(), UTF_8))
                        .contains("game_queue_length 3.0\n", "game_goals_total 7.0\n", "jvm_memory_used_bytes");
            }
        }
    }

    @Test
    void aNameThatIsTakenOrNotAllowedIsRefusedAtOnce() {
        try (ServerMonitor monitor = ServerMonitor.listen("127.0.0.1", 0)) {
            monitor.addGauge("game_goals", "Goals.", () -> 7);

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> monitor.addGauge("game_goals", "Again.", () -> 0))
                    .withMessageContaining("game_goals");
            assertThatIllegalArgumentException().isThrownBy(() -> monitor.addGauge("", "Nameless.", () -> 0));
        }
    }
}

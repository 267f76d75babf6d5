package dev.tactus.internal.cluster.agones;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.cluster.Agones;
import dev.tactus.config.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.agrona.LangUtil;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The start: finding the sidecar, and the settings that follow from its address. No server is started. */
class AgonesTest {
    private static final Settings CLUSTERED =
            Settings.defaults().with(Settings.CLUSTER_ETCD, List.of("http://127.0.0.1:2379"));

    private StandInSidecar sidecar;

    @BeforeEach
    void start() throws IOException {
        sidecar = new StandInSidecar();
    }

    @AfterEach
    void stop() {
        sidecar.close();
    }

    @Test
    void outsideAgonesNothingChanges() {
        try (Agones agones = Agones.connect(CLUSTERED, Map.of(), () -> false)) {
            assertThat(agones.settings()).isSameAs(CLUSTERED);
            assertThat(agones.address()).isEmpty();
            assertThat(agones.isFinished()).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "65536", "tcp://localhost:9358"})
    void aVariableThatIsNoPortIsRefusedByName(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Agones.connect(CLUSTERED, Map.of("AGONES_SDK_HTTP_PORT", text), () -> false))
                .withMessageContainingAll("AGONES_SDK_HTTP_PORT", text);
    }

    @Test
    void itWaitsForALateSidecarAndThenForALateAddress() {
        sidecar.close();
        sidecar.address = "";
        AtomicInteger failures = new AtomicInteger();
        Agones agones = Agones.connect(CLUSTERED, sidecar.environment(), () -> {
            if (failures.incrementAndGet() == 1) {
                restart();
            } else {
                sidecar.address = "127.0.0.2";
            }
            return false;
        });

        assertThat(agones.address()).contains("127.0.0.2:7042");
        assertThat(failures).hasValue(2);
    }

    @Test
    void theWaitEndsAtItsLimitAndNamesThePort() {
        sidecar.close();

        assertThatThrownBy(() -> sidecar.client().awaitAddress(Duration.ZERO, () -> false))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining(sidecar.environment().get("AGONES_SDK_HTTP_PORT") + " does not answer");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"<html>|<html>", "null|as Agones would", "{\"status\":7}|as Agones would", "{}|no address"})
    void anAnswerThatIsNotAgonesNamesItself(String answer, String message) {
        sidecar.garbage = answer;

        assertThatThrownBy(() -> Agones.connect(CLUSTERED, sidecar.environment(), () -> true))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "203.0.113.5, 0.0.0.0, 203.0.113.5:7042",
        "node.example.org, 0.0.0.0, node.example.org:7042",
        "2001:db8::5, ::, [2001:db8::5]:7042",
        "127.0.0.1, 127.0.0.1, 127.0.0.1:7042",
        "::1, ::1, [::1]:7042"
    })
    void aServerListensOnItsOwnPortAndAdvertisesTheAssignedOne(String assigned, String bind, String advertised) {
        sidecar.address = assigned;
        Settings settings = completed(CLUSTERED);

        assertThat(settings.get(Settings.BIND)).isEqualTo(bind);
        assertThat(settings.get(Settings.PORT)).isEqualTo(7777);
        assertThat(settings.get(Settings.CLUSTER_ADDRESS)).contains(advertised);
    }

    @ParameterizedTest
    @CsvSource({"play.example.org, play.example.org:7042", "play.example.org:9000, play.example.org:9000"})
    void whatTheUserSetStays(String given, String advertised) {
        sidecar.address = "203.0.113.5";
        Settings settings = completed(
                CLUSTERED.with(Settings.CLUSTER_ADDRESS, Optional.of(given)).with(Settings.BIND, "127.0.0.1"));

        assertThat(settings.get(Settings.BIND)).isEqualTo("127.0.0.1");
        assertThat(settings.get(Settings.CLUSTER_ADDRESS)).contains(advertised);
    }

    @Test
    void portZeroBecomesTheAssignedPortThatIsNamedTactus() {
        sidecar.ports = List.of(Map.of("name", "metrics", "port", 7001), Map.of("name", "tactus", "port", 7002));
        Settings settings = completed(Settings.defaults().with(Settings.PORT, 0));

        assertThat(settings.get(Settings.PORT)).isEqualTo(7002);
        assertThat(settings.get(Settings.CLUSTER_ADDRESS)).isEmpty();
    }

    private Settings completed(Settings given) {
        try (Agones agones = Agones.connect(given, sidecar.environment(), () -> false)) {
            return agones.settings().validate();
        }
    }

    private void restart() {
        try {
            sidecar.restart();
        } catch (IOException e) {
            LangUtil.rethrowUnchecked(e);
        }
    }
}

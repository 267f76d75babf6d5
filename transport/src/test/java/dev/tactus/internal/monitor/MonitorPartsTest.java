package dev.tactus.internal.monitor;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tactus.match.ServerListener;
import dev.tactus.match.TickProbe;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MonitorPartsTest {
    private static final long MS = 1_000_000;

    @Test
    void theCountingListenerHandsOnEveryKindOfCall() {
        assertThat(Stream.of(CountingListener.class.getDeclaredMethods()).map(Method::getName))
                .containsAll(Stream.of(ServerListener.class.getMethods())
                        .map(Method::getName)
                        .toList());
    }

    @Test
    void aTickFallsIntoTheFirstBucketThatHoldsItsLateness() {
        TickHistograms ticks = new TickHistograms(new TickProbe() {}, () -> 2000 * MS);

        ticks.onFirstSend(null, 1, 1999 * MS);
        ticks.onFirstSend(null, 2, 0);

        BucketHistogram buckets = ticks.lateness();
        assertThat(buckets.counts()[Arrays.binarySearch(buckets.boundsSeconds(), 0.001)])
                .isEqualTo(1);
        assertThat(buckets.counts()).endsWith(1);
        assertThat(buckets.sumSeconds()).isCloseTo(2.001, within(1e-9));
        assertThat(ticks.fanOut().counts()).containsOnly(0);
    }

    @Test
    void aRequestThatNeverEndsLosesItsConnection() throws IOException {
        HealthCheck.Result ok = new HealthCheck.Result(HealthCheck.Status.OK, List.of());
        try (MonitoringServer http = new MonitoringServer("127.0.0.1", 0, () -> ok, 100);
                Socket stalled = new Socket("127.0.0.1", http.port())) {
            stalled.setSoTimeout(20_000);

            stalled.getOutputStream().write("GET /hea".getBytes(US_ASCII));

            assertThat(stalled.getInputStream().read()).isEqualTo(-1);
        }
    }
}

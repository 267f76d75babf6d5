package dev.tactus.internal.relayserver.udp;

import dev.tactus.internal.monitor.HealthCheck.Result;
import dev.tactus.internal.monitor.HealthCheck.Status;
import dev.tactus.internal.monitor.MonitoringServer;
import dev.tactus.internal.relayserver.RelayLimits;
import dev.tactus.internal.relayserver.RelayMetric;
import java.net.InetSocketAddress;
import java.util.List;

/** Serves a relay's {@code /health}, and its {@code /metrics} if {@code tactus-metrics} is on the class path. */
public final class RelayMonitor implements AutoCloseable {
    private static final long REQUEST_MS = 5000;

    private final MonitoringServer http;

    /**
     * Listens on a TCP port, or any free one if it is 0.
     *
     * @throws java.io.UncheckedIOException with a message for the person who runs the relay
     */
    public RelayMonitor(RelayServer relay, RelayLimits limits, InetSocketAddress address) {
        http = new MonitoringServer(
                address.getHostString(), address.getPort(), () -> health(relay, limits), REQUEST_MS);
        http.metrics().ifPresent(exporter -> {
            for (RelayMetric metric : RelayMetric.values()) {
                exporter.add(metric.metricName(), metric.help(), metric.isCounter(), () ->
                        (double) relay.metrics().get(metric));
            }
        });
    }

    /** The TCP port. */
    public int port() {
        return http.port();
    }

    @Override
    public void close() {
        http.close();
    }

    /** A full relay is only degraded, since a restart would not cure that. */
    private static Result health(RelayServer relay, RelayLimits limits) {
        if (relay.failure().isPresent() || relay.isStalled()) {
            return new Result(Status.FAILING, List.of("The relay forwards nothing."));
        } else if (relay.metrics().get(RelayMetric.HOSTS) >= limits.hosts()) {
            return new Result(Status.DEGRADED, List.of("The relay takes no more hosts."));
        } else if (relay.metrics().get(RelayMetric.GUESTS) >= limits.guests()) {
            return new Result(Status.DEGRADED, List.of("The relay takes no more guests."));
        }
        return new Result(Status.OK, List.of());
    }
}

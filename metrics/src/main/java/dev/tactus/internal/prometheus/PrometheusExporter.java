package dev.tactus.internal.prometheus;

import com.sun.net.httpserver.HttpExchange;
import dev.tactus.internal.monitor.MetricsExporter;
import dev.tactus.internal.monitor.ServerFigures;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.exporter.common.PrometheusScrapeHandler;
import io.prometheus.metrics.instrumentation.jvm.JvmMetrics;
import io.prometheus.metrics.model.registry.Collector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.util.function.DoubleSupplier;

/** Serves the JVM's, the server's and the host's own metrics, from a registry of its own. */
public final class PrometheusExporter implements MetricsExporter {
    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final PrometheusScrapeHandler scrapes = new PrometheusScrapeHandler(registry);

    /** For the service loader. */
    public PrometheusExporter() {
        JvmMetrics.builder().register(registry);
    }

    @Override
    public void watch(ServerFigures figures) {
        registry.register(new MetricsCollector(figures));
    }

    @Override
    public void add(String name, String help, boolean isCounter, DoubleSupplier value) {
        Collector metric = isCounter
                ? CounterWithCallback.builder()
                        .name(name)
                        .help(help)
                        .callback(out -> out.call(value.getAsDouble()))
                        .build()
                : GaugeWithCallback.builder()
                        .name(name)
                        .help(help)
                        .callback(out -> out.call(value.getAsDouble()))
                        .build();
        try {
            registry.register(metric);
        } catch (IllegalStateException e) {
            throw new IllegalArgumentException("There is already a metric named " + name, e);
        }
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        scrapes.handleRequest(new ScrapeExchange(exchange));
    }
}

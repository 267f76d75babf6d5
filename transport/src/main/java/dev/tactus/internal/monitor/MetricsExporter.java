package dev.tactus.internal.monitor;

import com.sun.net.httpserver.HttpHandler;
import java.util.function.DoubleSupplier;

/**
 * Answers {@code /metrics}. The module {@code tactus-metrics} provides it as a service, so that only a game which adds
 * that ships Prometheus. Thread-safe.
 */
public interface MetricsExporter extends HttpHandler {
    /** Reports on this server from now on. */
    void watch(ServerFigures figures);

    /** Adds a metric of the host's own. It throws {@link IllegalArgumentException} for a bad or used name. */
    void add(String name, String help, boolean isCounter, DoubleSupplier value);
}

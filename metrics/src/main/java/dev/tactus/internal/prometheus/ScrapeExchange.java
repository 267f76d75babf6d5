package dev.tactus.internal.prometheus;

import com.sun.net.httpserver.HttpExchange;
import io.prometheus.metrics.exporter.common.PrometheusHttpExchange;
import io.prometheus.metrics.exporter.common.PrometheusHttpRequest;
import io.prometheus.metrics.exporter.common.PrometheusHttpResponse;
import io.prometheus.metrics.exporter.httpserver.HttpExchangeAdapter;
import java.io.IOException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A request for metrics, whose {@code Accept} header names only a format that is served. The Prometheus client answers
 * 500 to any mention of protobuf, which is not shipped, and to a parameter that it does not know.
 */
final class ScrapeExchange implements PrometheusHttpExchange {
    private static final String OPEN_METRICS = "application/openmetrics-text";

    /** OpenMetrics as one of the header's entries, unless its weight is zero. */
    private static final Pattern WANTS_OPEN_METRICS =
            Pattern.compile("(?i)" + OPEN_METRICS + "(?![^,]*;\\s*q=0(\\.0*)?\\s*(;|,|$))");

    private final PrometheusHttpExchange exchange;

    ScrapeExchange(HttpExchange exchange) {
        this.exchange = new HttpExchangeAdapter(exchange);
    }

    @Override
    public PrometheusHttpResponse getResponse() {
        return exchange.getResponse();
    }

    @Override
    public void handleException(IOException e) throws IOException {
        exchange.handleException(e);
    }

    @Override
    public void handleException(RuntimeException e) {
        exchange.handleException(e);
    }

    @Override
    public void close() {
        exchange.close();
    }

    @Override
    public PrometheusHttpRequest getRequest() {
        PrometheusHttpRequest request = exchange.getRequest();
        return new PrometheusHttpRequest() {
            @Override
            public Enumeration<String> getHeaders(String name) {
                Enumeration<String> values = request.getHeaders(name);
                if (!name.equalsIgnoreCase("Accept")) {
                    return values;
                }
                boolean open = Collections.list(values).stream().anyMatch(WANTS_OPEN_METRICS.asPredicate());
                return Collections.enumeration(List.of(open ? OPEN_METRICS : "text/plain"));
            }

            @Override
            public String getQueryString() {
                return request.getQueryString();
            }

            @Override
            public String getMethod() {
                return request.getMethod();
            }

            @Override
            public String getRequestPath() {
                return request.getRequestPath();
            }
        };
    }
}

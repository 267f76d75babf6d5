package dev.tactus.internal.monitor;

import dev.tactus.match.Server;

/** All that a monitor can read of a running server. Any thread may read it. */
public record ServerFigures(
        Server<?> server, HealthCheck health, ServerEventCounts eventCounts, TickHistograms ticks) {}

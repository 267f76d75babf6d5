package dev.tactus.internal.server.session;

import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.server.connection.BulkTransfers;

/** What the sessions of all rooms share. */
public record SessionServices(
        InputFilter inputFilter, BulkTransfers transfers, Dismissals dismissals, Counters counters) {}

package dev.tactus.internal.link;

import dev.tactus.internal.platform.Counters;

/**
 * The buffers in which all links of one agent read and write their packets, one at a time. Shared buffers stay in the
 * processor's cache, which those of hundreds of links would not.
 */
public final class PacketBuffers {
    final Counters counters;
    final PacketReader reader;
    final PacketWriter writer = new PacketWriter();

    /** Buffers for links that add to these counters. */
    public PacketBuffers(Counters counters) {
        this.counters = counters;
        reader = new PacketReader(counters);
    }
}

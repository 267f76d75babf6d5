package dev.tactus.internal.link;

import dev.tactus.internal.platform.Counters;

/**
 * Where the links of one agent read and write their packets, one at a time. With buffers of its own, each link of a
 * crowd would find them gone from the cache by its next packet.
 */
public final class PacketBuffers {
    final Counters counters;
    final PacketReader reader;
    final PacketWriter writer = new PacketWriter();

    /** A workbench whose links count in these. */
    public PacketBuffers(Counters counters) {
        this.counters = counters;
        reader = new PacketReader(counters);
    }
}

package dev.tactus.internal.client.network;

import dev.tactus.game.Reason;
import dev.tactus.internal.client.shared.ClientClock;
import dev.tactus.internal.client.shared.IncomingSnapshot;
import dev.tactus.internal.client.shared.LinkStatistics;
import dev.tactus.internal.codec.SnapshotDecoder;
import dev.tactus.internal.link.Link;
import dev.tactus.internal.link.Sideband;
import dev.tactus.internal.platform.Channel;
import dev.tactus.internal.platform.Lane;
import dev.tactus.internal.secure.PacketCipher;
import dev.tactus.internal.snapshot.PackedState;
import dev.tactus.internal.trace.LinkFactory;
import dev.tactus.internal.wire.MalformedException;
import org.jspecify.annotations.Nullable;

/** Checks the server's offers of snapshots, and starts their downloads. */
final class SnapshotDownloader {
    private final LinkFactory links;
    private final ClientClock clock;
    private final LinkStatistics statistics;
    private final SnapshotUnpacker unpacker;
    private final int maxStateBytes;

    SnapshotDownloader(
            LinkFactory links,
            ClientClock clock,
            LinkStatistics statistics,
            SnapshotUnpacker unpacker,
            int maxStateBytes) {
        this.links = links;
        this.clock = clock;
        this.statistics = statistics;
        this.unpacker = unpacker;
        this.maxStateBytes = maxStateBytes;
    }

    /** Accepts an offer. If the world is too large for this client, it makes the client leave and returns null. */
    @Nullable
    SnapshotDownload start(
            DialledServer contact,
            IncomingSnapshot snapshot,
            SnapshotDecoder offer,
            Link main,
            PacketCipher cipher,
            long nowNs) {
        MalformedException.require(
                PackedState.isPlausible(offer.packedBytes(), offer.stateBytes()), "a snapshot of impossible size");
        if (offer.stateBytes() > maxStateBytes) {
            contact.leave(
                    Reason.TOO_LARGE,
                    "The world has " + offer.stateBytes() + " bytes, and snapshot.max-size allows " + maxStateBytes
                            + ".",
                    nowNs);
            return null;
        }
        SnapshotDownload download;
        try {
            download = new SnapshotDownload(snapshot, offer, clock, statistics, unpacker);
        } catch (OutOfMemoryError e) {
            contact.leave(Reason.TOO_LARGE, SnapshotUnpacker.NO_MEMORY, nowNs);
            return null;
        }
        if (offer.bulkLane() == 0) {
            download.receiveOn(main);
        } else {
            Channel bulk = contact.remote().dial(Lane.BULK, download);
            download.receiveOn(bulk, links.open(bulk, Lane.BULK, cipher.lane(offer.bulkLane()), Sideband.NONE, nowNs));
        }
        return download;
    }
}

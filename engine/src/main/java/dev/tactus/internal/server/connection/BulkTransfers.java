package dev.tactus.internal.server.connection;

import dev.tactus.internal.stream.Outbound;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The large snapshots that have been offered, and wait for their channels. */
public final class BulkTransfers {
    private final Map<BulkTransfer.Ticket, BulkTransfer> offered = new HashMap<>();
    private final LongSupplier random;

    public BulkTransfers(LongSupplier random) {
        this.random = random;
    }

    /** Offers a snapshot under the keys of a connection, or returns null if those have no lane left. */
    public @Nullable BulkTransfer offer(Connection connection, Outbound snapshot, long nowNs) {
        int lane = connection.nextBulkLane();
        if (lane == 0) {
            return null;
        }
        BulkTransfer.Ticket ticket = new BulkTransfer.Ticket(random.getAsLong(), random.getAsLong());
        BulkTransfer transfer = new BulkTransfer(
                ticket, lane, connection.cipher().lane(lane), snapshot, () -> offered.remove(ticket), nowNs);
        offered.put(ticket, transfer);
        return transfer;
    }

    /** A ticket is good for one channel, since a second link on the lane would use its nonces again. */
    @Nullable
    BulkTransfer redeem(BulkTransfer.Ticket ticket) {
        return offered.remove(ticket);
    }
}

package dev.tactus.internal.aeron;

import dev.tactus.internal.gate.StreamLayout;
import io.aeron.driver.CongestionControl;
import java.net.InetSocketAddress;

/**
 * A receiver's fixed window, with a status message on request. The engine does the congestion control; this only keeps a
 * sender from lapping the log.
 */
final class FixedReceiveWindow implements CongestionControl {
    private static final int MIN_STEP_BYTES = 8 * 1024;
    private static final int STEPS = 16;
    /** Statuses are all that leaves one of a client's sockets, and so keep its way through a NAT open. */
    private static final long MAX_GAP_NS = 2_000_000_000L;

    private final int bytes;
    private final int stepBytes;
    private boolean isStatusWanted = true;
    private long reported;
    private long wantedNs;

    FixedReceiveWindow(int termBytes) {
        bytes = StreamLayout.window(termBytes);
        stepBytes = Math.max(MIN_STEP_BYTES, bytes / STEPS);
    }

    /** The position in the last status message that went out. */
    long reported() {
        return reported;
    }

    /** The position up to which the sender may go. */
    long limit() {
        return reported + bytes;
    }

    /** Whether the receiver has come far enough to say so. Reporting often keeps nearly all of the window in use. */
    boolean isStatusDue(long position, long nowNs) {
        return position - reported >= stepBytes || nowNs - wantedNs >= MAX_GAP_NS;
    }

    void wantStatus(long nowNs) {
        wantedNs = nowNs;
        isStatusWanted = true;
    }

    void onStatusSent(long position) {
        reported = position;
    }

    @Override
    public long onTrackRebuild(
            long nowNs,
            long consumed,
            long lastStatus,
            long highWater,
            long rebuildFrom,
            long rebuildTo,
            boolean loss) {
        boolean force = isStatusWanted;
        isStatusWanted = false;
        return CongestionControl.packOutcome(bytes, force);
    }

    @Override
    public int initialWindowLength() {
        return bytes;
    }

    @Override
    public int maxWindowLength() {
        return bytes;
    }

    @Override
    public boolean shouldMeasureRtt(long nowNs) {
        return false;
    }

    @Override
    public void onRttMeasurementSent(long nowNs) {}

    @Override
    public void onRttMeasurement(long nowNs, long rttNs, InetSocketAddress source) {}

    @Override
    public void close() {}
}

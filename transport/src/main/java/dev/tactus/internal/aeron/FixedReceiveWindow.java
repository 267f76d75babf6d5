package dev.tactus.internal.aeron;

import dev.tactus.internal.gate.StreamLayout;
import io.aeron.driver.CongestionControl;
import java.net.InetSocketAddress;

/**
 * A fixed receive window, in place of Aeron's congestion control, that sends a status frame when asked. The engine does
 * the congestion control. This window only keeps a sender from overwriting unread parts of the log.
 */
final class FixedReceiveWindow implements CongestionControl {
    private static final int MIN_STEP_BYTES = 8 * 1024;
    private static final int STEPS = 16;
    /** A slow stream reports this often, so that it has many tries before lost reports could fill the window. */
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

    /** Whether to send a status. Frequent ones let the sender use nearly all of the window. */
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

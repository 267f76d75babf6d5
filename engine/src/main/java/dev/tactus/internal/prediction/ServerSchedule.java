package dev.tactus.internal.prediction;

/** When the server closes its next tick. The network thread writes it, and the game's thread takes copies. */
public final class ServerSchedule {
    /** Odd while the values are being written. */
    private volatile int version;

    private volatile long tick;
    private volatile long closeNs;
    private volatile int tickRate;

    /** Sets the next tick and its scheduled close on the server's clock. A rate of 0 means that no tick is scheduled. */
    public void publish(long nextTick, long nextCloseNs, int rate) {
        int before = version;
        version = before + 1;
        tick = nextTick;
        closeNs = nextCloseNs;
        tickRate = rate;
        version = before + 2;
    }

    /** Leaves the lead as it is if the values are being written. */
    void tell(PredictionLead lead) {
        int before = version;
        long nextTick = tick;
        long nextCloseNs = closeNs;
        int rate = tickRate;
        if (before % 2 == 0 && before == version) {
            lead.onBeat(nextTick, nextCloseNs, rate);
        }
    }
}

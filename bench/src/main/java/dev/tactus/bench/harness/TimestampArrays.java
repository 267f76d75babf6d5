package dev.tactus.bench.harness;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Writes and reads an array of timestamps, between two hosts that both know its length. */
public final class TimestampArrays {
    private TimestampArrays() {}

    /** Writes the length and each time. */
    public static void write(long[] timesNs, DataOutput out) throws IOException {
        out.writeInt(timesNs.length);
        for (long timeNs : timesNs) {
            out.writeLong(timeNs);
        }
    }

    /** Fills the array, or throws if the writer's had another length. */
    public static void read(long[] timesNs, DataInput in) throws IOException {
        if (in.readInt() != timesNs.length) {
            throw new IOException("the server made another schedule: run the same Tactus and Java on both hosts");
        }
        for (int i = 0; i < timesNs.length; i++) {
            timesNs[i] = in.readLong();
        }
    }
}

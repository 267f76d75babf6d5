package dev.tactus.internal.wire;

import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.RivalsDecoder;
import dev.tactus.internal.codec.RivalsEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.agrona.MutableDirectBuffer;

/** The servers that may have a successor's match too: the hosts that it has lost, and their other successors. */
public record Rivals(List<Entry> entries) {
    /**
     * One of them.
     *
     * @param ageNs how long ago the two matches parted
     */
    public record Entry(String address, String serverKey, long ageNs) {}

    /** The most that a client remembers, or a host names. */
    public static final int MAX_ENTRIES = 16;

    /** Reads and checks the message. */
    public static Rivals decode(RivalsDecoder in) {
        RivalsDecoder.ServersDecoder group = in.servers();
        MalformedException.require(group.count() <= MAX_ENTRIES, "too many rivals");
        List<Entry> entries = new ArrayList<>();
        while (group.hasNext()) {
            long ageNs = TimeUnit.MILLISECONDS.toNanos(group.next().ageMs());
            entries.add(new Entry(
                    Texts.receivedAddress(group.address()), Texts.receivedFingerprint(group.serverKey()), ageNs));
        }
        return new Rivals(List.copyOf(entries));
    }

    /** Writes the message at offset 0 as it stands so much later, and returns its length. */
    public int encode(MutableDirectBuffer into, long laterNs) {
        RivalsEncoder out = new RivalsEncoder().wrapAndApplyHeader(into, 0, new MessageHeaderEncoder());
        RivalsEncoder.ServersEncoder group = out.serversCount(entries.size());
        for (Entry entry : entries) {
            group.next()
                    .ageMs(Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMillis(entry.ageNs + laterNs)))
                    .address(entry.address)
                    .serverKey(entry.serverKey);
        }
        return out.limit();
    }
}

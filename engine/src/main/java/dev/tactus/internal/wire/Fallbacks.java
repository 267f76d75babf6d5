package dev.tactus.internal.wire;

import dev.tactus.internal.codec.FallbacksDecoder;
import dev.tactus.internal.codec.FallbacksEncoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import java.util.ArrayList;
import java.util.List;
import org.agrona.MutableDirectBuffer;

/**
 * The servers that a client turns to when its own falls silent. All have that one's key.
 *
 * @param standby the address of the one that would take the room over, or empty
 * @param others those that can tell where the room is; only the first {@link #MAX_OTHERS} are kept
 */
public record Fallbacks(String standby, List<String> others) {
    /** The most further servers that a client is told of. */
    public static final int MAX_OTHERS = 8;

    /** What a client of a lone server has. */
    public static final Fallbacks NONE = new Fallbacks("", List.of());

    public Fallbacks {
        others = others.stream().limit(MAX_OTHERS).toList();
    }

    /** Reads and checks the message. */
    public static Fallbacks decode(FallbacksDecoder in) {
        FallbacksDecoder.OthersDecoder group = in.others();
        MalformedException.require(group.count() <= MAX_OTHERS, "too many servers");
        List<String> others = new ArrayList<>();
        while (group.hasNext()) {
            others.add(Texts.receivedAddress(group.next().address()));
        }
        String standby = in.standby();
        return new Fallbacks(standby.isEmpty() ? "" : Texts.receivedAddress(standby), others);
    }

    /** Writes the message at offset 0, and returns its length. */
    public int encode(MutableDirectBuffer into) {
        FallbacksEncoder out = new FallbacksEncoder().wrapAndApplyHeader(into, 0, new MessageHeaderEncoder());
        FallbacksEncoder.OthersEncoder group = out.othersCount(others.size());
        others.forEach(address -> group.next().address(address));
        return out.standby(standby).limit();
    }
}

package dev.tactus.internal.wire;

import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.SuccessorsDecoder;
import dev.tactus.internal.codec.SuccessorsEncoder;
import java.util.ArrayList;
import java.util.List;
import org.agrona.MutableDirectBuffer;

/**
 * The clients that would take a player's match over, first choice first.
 *
 * @param invite the host's invite code, or empty
 * @param isExposed whether the host listens on more than loopback, so that a successor has to as well
 * @param isExclusive whether to follow no other holder of the invite, since a player who was sent away may have a grant
 */
public record Successors(List<Entry> entries, String invite, boolean isExposed, boolean isExclusive) {
    /**
     * The server that one of them would start.
     *
     * @param address empty if it is reached only by the invite
     */
    public record Entry(String address, String serverKey) {}

    /** The most that a host names. */
    public static final int MAX_ENTRIES = 8;

    /** What a client has if its host allows no migration. */
    public static final Successors NONE = new Successors(List.of(), "", false, false);

    /** Reads and checks the message. */
    public static Successors decode(SuccessorsDecoder in) {
        boolean isExposed = in.exposed() == Flag.YES;
        boolean isExclusive = in.exclusive() == Flag.YES;
        SuccessorsDecoder.ServersDecoder group = in.servers();
        MalformedException.require(group.count() <= MAX_ENTRIES, "too many successors");
        List<Entry> entries = new ArrayList<>();
        while (group.hasNext()) {
            entries.add(new Entry(optional(group.next().address()), Texts.receivedFingerprint(group.serverKey())));
        }
        return new Successors(List.copyOf(entries), optional(in.invite()), isExposed, isExclusive);
    }

    /** Whether an address, with or without a port, is plainly one of the machine that uses it. */
    public static boolean isLoopback(String address) {
        return address.matches("(?i)(127(\\.[0-9]+){3}|\\[?[0:]+:1]?|localhost)(:[0-9]+)?");
    }

    /** Writes the message at offset 0, and returns its length. */
    public int encode(MutableDirectBuffer into) {
        SuccessorsEncoder out = new SuccessorsEncoder()
                .wrapAndApplyHeader(into, 0, new MessageHeaderEncoder())
                .exposed(isExposed ? Flag.YES : Flag.NO)
                .exclusive(isExclusive ? Flag.YES : Flag.NO);
        SuccessorsEncoder.ServersEncoder group = out.serversCount(entries.size());
        entries.forEach(entry -> group.next().address(entry.address).serverKey(entry.serverKey));
        return out.invite(invite).limit();
    }

    /** The place of the successor with this key, from 0, or -1. */
    public int rankOf(String serverKey) {
        return entries.stream().map(Entry::serverKey).toList().indexOf(serverKey);
    }

    private static String optional(String address) {
        return address.isEmpty() ? "" : Texts.receivedAddress(address);
    }
}

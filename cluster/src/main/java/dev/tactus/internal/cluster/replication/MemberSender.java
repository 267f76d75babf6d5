package dev.tactus.internal.cluster.replication;

import dev.tactus.internal.cluster.replicationcodec.HostCommandsEncoder;
import dev.tactus.internal.cluster.replicationcodec.MembersEncoder;
import dev.tactus.internal.server.match.MatchCore;
import dev.tactus.internal.server.room.HostedRoom;
import dev.tactus.internal.server.takeover.Membership;
import dev.tactus.internal.server.takeover.MembershipCodec;
import dev.tactus.internal.server.takeover.SeatImage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;

/** Tells a standby what has changed in a room's membership, and in its host's waiting commands. */
final class MemberSender {
    private static final int SEATS_A_MESSAGE = 16;

    private final int copy;
    private final MessageQueue out;
    private Map<String, SeatImage> sentSeats = Map.of();
    private List<UnsafeBuffer> sentCommands = List.of();
    private long sentVersion = -1;

    MemberSender(int copy, MessageQueue out) {
        this.copy = copy;
        this.out = out;
    }

    long sentVersion() {
        return sentVersion;
    }

    /** Returns whether there was anything to send. */
    boolean sendChanges(HostedRoom room) {
        boolean changed = sentVersion != room.membershipVersion();
        if (changed) {
            sentVersion = room.membershipVersion();
            sendSeats(room.membership());
        }
        return sendCommands(room.match()) || changed;
    }

    private void sendSeats(Membership members) {
        Map<String, SeatImage> seats = new LinkedHashMap<>();
        members.seats().forEach(seat -> seats.put(seat.key(), seat));
        List<SeatImage> changed = members.seats().stream()
                .filter(seat -> !seat.equals(sentSeats.get(seat.key())))
                .toList();
        List<String> gone = sentSeats.keySet().stream()
                .filter(key -> !seats.containsKey(key))
                .toList();
        sentSeats = seats;
        int from = 0;
        do {
            MembersEncoder message = new MembersEncoder()
                    .wrapAndApplyHeader(out.draft(), 0, out.header())
                    .copy(copy);
            List<String> keys = part(gone, from);
            MembersEncoder.GoneEncoder group = message.goneCount(keys.size());
            keys.forEach(key -> group.next().key(key));
            byte[] bytes = MembershipCodec.encode(new Membership(members.terms(), part(changed, from), List.of()));
            out.send(message.putChanged(bytes, 0, bytes.length).limit());
            from += SEATS_A_MESSAGE;
        } while (from < Math.max(changed.size(), gone.size()));
    }

    /** While the match ticks, a command is in a bundle before this could tell of it. */
    private boolean sendCommands(MatchCore match) {
        if (sentCommands.isEmpty() && (match.isTicking() || !match.hasWaitingHostCommands())) {
            return false;
        }
        List<UnsafeBuffer> commands =
                match.waitingHostCommands().stream().map(UnsafeBuffer::new).toList();
        if (commands.equals(sentCommands)) {
            return false;
        }
        sentCommands = commands;
        HostCommandsEncoder message = new HostCommandsEncoder()
                .wrapAndApplyHeader(out.draft(), 0, out.header())
                .copy(copy);
        HostCommandsEncoder.CommandsEncoder group = message.commandsCount(commands.size());
        commands.forEach(command -> group.next().putBytes(command, 0, command.capacity()));
        out.send(message.limit());
        return true;
    }

    private static <T> List<T> part(List<T> all, int from) {
        return all.stream().skip(from).limit(SEATS_A_MESSAGE).toList();
    }
}

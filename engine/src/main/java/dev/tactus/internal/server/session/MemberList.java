package dev.tactus.internal.server.session;

import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.match.Member;
import java.util.List;

/** Who is in a room and who is away. The network thread publishes it, and any thread reads it. */
@ThreadSafe
public final class MemberList {
    private volatile List<MemberStatus> present = List.of();
    private volatile List<Member> absent = List.of();

    public List<Member> present() {
        return present.stream().map(MemberStatus::view).toList();
    }

    public List<Member> absent() {
        return absent;
    }

    void publish(List<MemberStatus> members, List<Seat> absentSeats) {
        present = members;
        absent = absentSeats.stream().map(seat -> new MemberStatus(seat).view()).toList();
    }
}

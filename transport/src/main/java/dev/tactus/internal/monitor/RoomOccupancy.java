package dev.tactus.internal.monitor;

import dev.tactus.match.Member;
import dev.tactus.match.Room;
import java.util.List;

/** A room and one reading of its members, so that the counts are consistent with each other. */
public record RoomOccupancy(Room room, List<Member> members) {
    /** The room as it is now. */
    public static RoomOccupancy of(Room room) {
        return new RoomOccupancy(room, room.members());
    }

    /** The members who have a seat. */
    public long players() {
        return members.size() - spectators();
    }

    /** The members who only watch. */
    public long spectators() {
        return members.stream().filter(member -> member.player() < 0).count();
    }

    /** The members whose view is behind. */
    public long lagging() {
        return members.stream().filter(member -> member.lag() != null).count();
    }
}

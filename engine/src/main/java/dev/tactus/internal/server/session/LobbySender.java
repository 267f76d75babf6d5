package dev.tactus.internal.server.session;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.ChatEncoder;
import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.LobbyEncoder;
import dev.tactus.internal.link.ControlStream;
import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.wire.ChatLine;
import dev.tactus.internal.wire.Protocol;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one session's client up to date with a {@link LobbyBoard}. It sends a batch only once the last has arrived, so a
 * slow client gets fewer and newer lists, and the control stream keeps space for the messages of the match.
 */
final class LobbySender {
    /** A batch ends with the member, and then with the line, that takes it beyond this. */
    private static final int BATCH_BYTES = Protocol.CONTROL_MESSAGE_BYTES - 2 * Limits.JOIN_DATA_BYTES;

    private static final DirectBuffer NOTHING = new UnsafeBuffer(new byte[0]);

    private final LobbyBoard board;
    private final Session session;

    /** A client is not sent what was said before it came. */
    private final long firstLine;

    private @Nullable ControlStream control;
    private long round;
    private boolean open;
    private long version;
    private long nextLine;

    LobbySender(LobbyBoard board, Session session) {
        this.board = board;
        this.session = session;
        firstLine = board.nextLine();
    }

    /** Sends some of what the client lacks, and returns whether that is nothing. A client without a link lacks nothing. */
    boolean flush() {
        BundleSender sender = session.sender();
        if (sender == null) {
            return true;
        }
        ControlStream current = sender.connection().control();
        boolean isNewLink = !current.equals(control);
        boolean isNewList = isNewLink || round != board.round() || open != board.isOpen();
        boolean hasMembers = isNewList || (open && version != board.version());
        if (!hasMembers && nextLine == board.nextLine()) {
            return true;
        }
        if (current.isDelivered()) {
            control = current;
            version = isNewList ? 0 : version;
            nextLine = isNewLink ? firstLine : nextLine;
            round = board.round();
            open = board.isOpen();
            if (hasMembers) {
                sendMembers(current);
            }
            sendLines(current);
            sender.connection().wake();
        }
        return false;
    }

    private void sendMembers(ControlStream out) {
        LobbyEncoder message = new LobbyEncoder()
                .wrapAndApplyHeader(out.draft(), 0, out.header())
                .round(round)
                .open(flag(open));
        List<LobbyBoard.Slot> changed = open ? board.changedAfter(version) : List.of();
        LobbyEncoder.MembersEncoder members = message.membersCount(changed.size());
        for (int i = 0; i < changed.size() && message.limit() < BATCH_BYTES; i++) {
            LobbyBoard.Slot slot = changed.get(i);
            Seat seat = slot.seat;
            // The game has not checked a spectator's join data.
            DirectBuffer joinData = seat == null || seat.isSpectator() ? NOTHING : seat.joinData();
            members.next()
                    .slot(slot.index)
                    .player((short) (seat == null ? Seat.SPECTATOR : seat.player()))
                    .ready(flag(seat != null && seat.isReady()))
                    .connected(flag(slot.connected))
                    .name(seat == null ? "" : seat.name())
                    .putJoinData(joinData, 0, joinData.capacity());
            version = slot.version;
        }
        members.resetCountToIndex();
        out.send(message.limit());
    }

    private void sendLines(ControlStream out) {
        List<ChatLine> lines = board.linesFrom(nextLine);
        for (int i = 0, bytes = 0; i < lines.size() && bytes < BATCH_BYTES; i++) {
            ChatLine line = lines.get(i);
            int length = new ChatEncoder()
                    .wrapAndApplyHeader(out.draft(), 0, out.header())
                    .number(line.number())
                    .player((short) line.player())
                    .name(line.name())
                    .text(line.text())
                    .limit();
            out.send(length);
            bytes += length;
            nextLine = line.number() + 1;
        }
    }

    private static Flag flag(boolean value) {
        return value ? Flag.YES : Flag.NO;
    }
}

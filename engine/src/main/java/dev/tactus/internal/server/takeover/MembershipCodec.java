package dev.tactus.internal.server.takeover;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.ReasonCode;
import dev.tactus.internal.file.SeatKey;
import dev.tactus.internal.server.connection.Refusal;
import dev.tactus.internal.takeovercodec.MessageHeaderDecoder;
import dev.tactus.internal.takeovercodec.MessageHeaderEncoder;
import dev.tactus.internal.takeovercodec.RoomFlagsDecoder;
import dev.tactus.internal.takeovercodec.RoomMembersDecoder;
import dev.tactus.internal.takeovercodec.RoomMembersEncoder;
import dev.tactus.internal.takeovercodec.SeatFlagsDecoder;
import dev.tactus.internal.thread.ThreadSafe;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Reasons;
import dev.tactus.internal.wire.Texts;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Turns a {@link Membership} into bytes and back. The bytes come from a peer, so reading checks every field. */
@ThreadSafe
public final class MembershipCodec {
    private static final long MAX_NUMBER = 1L << 62;

    private MembershipCodec() {}

    public static byte[] encode(Membership members) {
        ExpandableArrayBuffer bytes = new ExpandableArrayBuffer();
        Membership.Terms terms = members.terms();
        RoomMembersEncoder out = new RoomMembersEncoder().wrapAndApplyHeader(bytes, 0, new MessageHeaderEncoder());
        out.flags()
                .clear()
                .waiting(terms.waiting())
                .beginRequested(terms.beginRequested())
                .paused(terms.paused())
                .keepsAbsent(terms.keepsAbsent());
        out.tickRate(terms.tickRate()).lobbyRound(terms.lobbyRound()).tenures(terms.tenures());
        RoomMembersEncoder.SeatsEncoder seats = out.seatsCount(members.seats().size());
        members.seats().forEach(seat -> write(seat, seats.next()));
        RoomMembersEncoder.BansEncoder bans = out.bansCount(members.bans().size());
        members.bans().forEach(key -> bans.next().fingerprint(key));
        return Arrays.copyOf(bytes.byteArray(), out.limit());
    }

    /** Reads and checks what {@link #encode} wrote, or throws {@link MalformedException}. */
    public static Membership decode(byte[] bytes) {
        try {
            return decode(new UnsafeBuffer(bytes));
        } catch (IndexOutOfBoundsException e) {
            throw new MalformedException("a list of members that is cut short");
        }
    }

    private static Membership decode(DirectBuffer bytes) {
        MessageHeaderDecoder header = new MessageHeaderDecoder().wrap(bytes, 0);
        require(
                header.templateId() == RoomMembersDecoder.TEMPLATE_ID
                        && header.blockLength() == RoomMembersDecoder.BLOCK_LENGTH,
                "no list of members");
        RoomMembersDecoder in = new RoomMembersDecoder().wrapAndApplyHeader(bytes, 0, header);
        RoomFlagsDecoder flags = in.flags();
        MatchTerms.requireTickRate(in.tickRate());
        require(in.tenures() >= 0 && in.tenures() < MAX_NUMBER, "a tenure out of range");
        Membership.Terms terms = new Membership.Terms(
                flags.waiting(),
                flags.beginRequested(),
                flags.paused(),
                in.tickRate(),
                flags.keepsAbsent(),
                in.lobbyRound(),
                in.tenures());
        List<SeatImage> seats = new ArrayList<>();
        RoomMembersDecoder.SeatsDecoder group = in.seats();
        require(group.count() >= 0 && group.count() <= 2 * Protocol.MAX_SEATS, "too many seats");
        for (RoomMembersDecoder.SeatsDecoder seat : group) {
            seats.add(read(seat));
        }
        List<String> bans = new ArrayList<>();
        for (RoomMembersDecoder.BansDecoder ban : in.bans()) {
            bans.add(Texts.receivedFingerprint(ban.fingerprint()));
        }
        return new Membership(terms, List.copyOf(seats), List.copyOf(bans));
    }

    private static void write(SeatImage seat, RoomMembersEncoder.SeatsEncoder out) {
        Refusal dismissal = seat.dismissal();
        out.flags()
                .clear()
                .throwaway(seat.throwaway())
                .occupied(seat.occupied())
                .ready(seat.ready())
                .inWorld(seat.inWorld())
                .replacesAnother(seat.replacesAnother());
        out.player((short) seat.player())
                .order((short) seat.order())
                .instance(seat.instance())
                .tenure(seat.tenure())
                .inputBase(seat.inputBase())
                .firstInputBase(seat.firstInputBase())
                .lastHeardNs(seat.lastHeardNs())
                .dismissal(
                        dismissal == null
                                ? 0
                                : Reasons.encode(dismissal.reason()).value())
                .fingerprint(seat.fingerprint())
                .local(seat.local())
                .name(seat.name())
                .putJoinData(seat.joinData(), 0, seat.joinData().capacity())
                .dismissalMessage(dismissal == null ? "" : Texts.message(dismissal.message()));
    }

    private static SeatImage read(RoomMembersDecoder.SeatsDecoder in) {
        int player = in.player();
        require(
                player >= -1 && player < Protocol.MAX_SEATS && in.order() < Limits.LOCAL_PLAYERS,
                "a seat out of range");
        require(in.inputBase() >= 0 && in.inputBase() < MAX_NUMBER, "an input number out of range");
        SeatFlagsDecoder flags = in.flags();
        int order = in.order();
        long instance = in.instance();
        long tenure = in.tenure();
        long inputBase = in.inputBase();
        long firstInputBase = in.firstInputBase();
        require(firstInputBase >= -1 && firstInputBase <= inputBase, "an input number out of range");
        long lastHeardNs = in.lastHeardNs();
        short reason = in.dismissal();
        String key = in.fingerprint();
        String fingerprint = key.isEmpty() && !flags.occupied() ? "" : Texts.receivedFingerprint(key);
        require(player >= 0 || flags.occupied(), "an absent spectator");
        require(in.localLength() <= SeatKey.LOCAL_BYTES, "a name that is too long");
        String local = in.local();
        String name = in.name();
        require(
                !name.isEmpty()
                        && name.getBytes(StandardCharsets.UTF_8).length <= Limits.NAME_BYTES
                        && Texts.isPrintable(name),
                "a bad name");
        require(in.joinDataLength() <= Limits.JOIN_DATA_BYTES, "join data that is too long");
        byte[] joinData = new byte[in.joinDataLength()];
        in.getJoinData(joinData, 0, joinData.length);
        String message = Texts.message(in.dismissalMessage());
        Refusal dismissal = reason == 0 ? null : new Refusal(Reasons.decode(ReasonCode.get(reason)), message);
        return new SeatImage(
                player,
                order,
                fingerprint,
                local,
                flags.throwaway(),
                name,
                new UnsafeBuffer(joinData),
                instance,
                tenure,
                inputBase,
                firstInputBase,
                flags.occupied(),
                flags.ready(),
                flags.inWorld(),
                lastHeardNs,
                flags.replacesAnother(),
                dismissal);
    }
}

package dev.tactus.internal.server.session;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.AimDecoder;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.InputDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.ReadyDecoder;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.server.log.SeatAssignment;
import dev.tactus.internal.server.match.PlayerEvents;
import dev.tactus.internal.server.seat.Seat;
import dev.tactus.internal.stream.Inbound;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.ShortForm;
import dev.tactus.match.Counter;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Moves one player's input stream into the sequencer, each number once. What the sequencer has no space for stays in
 * the stream, which the client never fills beyond its limit.
 */
final class InputReceiver {
    private static final long MAX_POSITION = 1L << 62;
    private static final long NO_RELEASE = Long.MAX_VALUE;

    private final RecordReader reader = new RecordReader(Protocol.INPUT_MESSAGE_BYTES);
    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final InputDecoder input = new InputDecoder();
    private final AimDecoder aim = new AimDecoder();
    private final UnsafeBuffer payload = new UnsafeBuffer(new byte[0]);
    private final InputFilter filter;
    private final SeatAssignment assignment;
    private final PlayerEvents players;
    private final Seat seat;
    private final StreamBuffer stream;
    private final Inbound inbound;
    private long number;
    private long target = Sequencer.NEXT_TICK;
    private long releasePosition = NO_RELEASE;

    InputReceiver(InputFilter filter, PlayerEvents players, Seat seat, ReadyDecoder ready) {
        this.filter = filter;
        this.players = players;
        assignment = new SeatAssignment(seat.player(), seat.fingerprint(), seat.isGuest());
        this.seat = seat;
        number = ready.firstInput();
        require(number > 0 && number <= players.lastInput(seat.player()) + 1, "an input number that skips ahead");
        require(ready.position() >= 0 && ready.position() < MAX_POSITION, "a position out of range");
        stream = new StreamBuffer(Limits.QUEUED_INPUT_BYTES, ready.position());
        inbound = new Inbound(ready.stream(), stream);
    }

    Inbound inbound() {
        return inbound;
    }

    boolean hasTaken(long position) {
        return stream.start() >= position;
    }

    void releaseAfter(long position) {
        releasePosition = position;
    }

    /** Joins the player if they are not in the match yet, and takes as many inputs as fit. Returns whether all did. */
    boolean pump(long nowNs) {
        if (!players.join(assignment, seat.name(), seat.joinData(), nowNs)) {
            return false;
        }
        while (true) {
            if (hasTaken(releasePosition)) {
                releasePosition = NO_RELEASE;
                players.clear(seat.player(), nowNs);
            }
            DirectBuffer message = reader.peek(stream);
            if (message == null || !take(message, nowNs)) {
                return message == null;
            }
            reader.release(stream);
        }
    }

    /** Counts and drops what comes after the player has left. */
    void discard(Counters counters) {
        try {
            while (reader.peek(stream) != null) {
                counters.increment(Counter.INPUTS_AFTER_LEAVE);
                reader.release(stream);
            }
        } catch (MalformedException e) {
            counters.increment(Counter.MALFORMED);
        }
    }

    private boolean take(DirectBuffer message, long nowNs) {
        if (header.wrap(message, 0).templateId() == AimDecoder.TEMPLATE_ID) {
            target = aim.wrapAndApplyHeader(message, 0, header).tick();
            return true;
        }
        require(header.templateId() == InputDecoder.TEMPLATE_ID, "an unknown input");
        EventType type = input.wrapAndApplyHeader(message, 0, header).type();
        long timeNs = ShortForm.widen32(input.timeUs(), nowNs / 1_000) * 1_000;
        require(type == EventType.HELD || type == EventType.COMMAND, "an unknown kind of input");
        int length = input.payloadLength();
        require(
                length <= (type == EventType.HELD ? Limits.HELD_BYTES : Limits.COMMAND_BYTES),
                "an input that is too long");
        require(
                input.limit() + InputDecoder.payloadHeaderLength() + length == message.capacity(),
                "an input of the wrong length");
        input.wrapPayload(payload);
        if (number > players.lastInput(seat.player())) {
            if (!players.hasSpace(seat.player(), length)) {
                return false;
            }
            players.input(
                    seat.player(),
                    filter.accepts(seat.player(), type, payload) ? type : EventType.REFUSED,
                    timeNs,
                    target,
                    payload,
                    nowNs);
        }
        number++;
        target = Sequencer.NEXT_TICK;
        return true;
    }
}

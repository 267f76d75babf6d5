package dev.tactus.internal.server.session;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.AimDecoder;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.InputDecoder;
import dev.tactus.internal.codec.InputOfDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.ReadyDecoder;
import dev.tactus.internal.platform.Counters;
import dev.tactus.internal.sequencer.Sequencer;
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
 * Moves one client's input stream into the sequencer, each of its players' numbers once. What the sequencer has no space for stays in
 * the stream, which the client never fills beyond its limit.
 */
final class InputReceiver {
    private static final long MAX_POSITION = 1L << 62;
    private static final long NO_RELEASE = Long.MAX_VALUE;

    private final RecordReader reader = new RecordReader(Protocol.INPUT_MESSAGE_BYTES);
    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final InputDecoder input = new InputDecoder();
    private final InputOfDecoder inputOf = new InputOfDecoder();
    private final AimDecoder aim = new AimDecoder();
    private final UnsafeBuffer payload = new UnsafeBuffer(new byte[0]);
    private final InputFilter filter;

    private final PlayerEvents players;
    private final Session session;
    private final int[] seats;
    private final StreamBuffer stream;
    private final Inbound inbound;

    /** The number of each local player's next input in the stream. */
    private final long[] numbers;

    private boolean joined;
    private int local;
    private long target = Sequencer.NEXT_TICK;
    private long releasePosition = NO_RELEASE;

    InputReceiver(InputFilter filter, PlayerEvents players, Session session, ReadyDecoder ready) {
        this.filter = filter;
        this.players = players;
        this.session = session;
        seats = session.players();
        numbers = new long[seats.length];

        ReadyDecoder.OthersDecoder others = ready.others();
        require(others.count() == seats.length - 1, "inputs for other players than were admitted");
        for (int index = 0; index < seats.length; index++) {
            long number = index == 0 ? ready.firstInput() : others.next().firstInput();
            require(number > 0 && number <= players.lastInput(seats[index]) + 1, "an input number that skips ahead");
            numbers[index] = number;
        }
        require(ready.position() >= 0 && ready.position() < MAX_POSITION, "a position out of range");
        stream = StreamBuffer.growing(Limits.QUEUED_INPUT_BYTES, ready.position());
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

    /** Joins the players if they are not in the match yet, and takes as many inputs as fit. Returns whether all did. */
    boolean pump(long nowNs) {
        if (!joined && !join(nowNs)) {
            return false;
        }
        while (true) {
            if (hasTaken(releasePosition)) {
                releasePosition = NO_RELEASE;
                session.clearHeld(players, nowNs);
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

    private boolean join(long nowNs) {
        joined = true;
        for (Seat seat : session.seats()) {
            joined &= players.join(seat.assignment(), seat.name(), seat.joinData(), nowNs);
        }
        return joined;
    }

    private boolean take(DirectBuffer message, long nowNs) {
        if (header.wrap(message, 0).templateId() != InputDecoder.TEMPLATE_ID) {
            takePrefix(message);
            return true;
        }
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
        int player = seats[local];
        if (numbers[local] > players.lastInput(player)) {
            if (!players.hasSpace(player, length)) {
                return false;
            }
            players.input(
                    player,
                    filter.accepts(player, type, payload) ? type : EventType.REFUSED,
                    timeNs,
                    target,
                    payload,
                    nowNs);
        }
        numbers[local]++;
        local = 0;
        target = Sequencer.NEXT_TICK;
        return true;
    }

    /** Reads a message that says something about the next input. */
    private void takePrefix(DirectBuffer message) {
        if (header.templateId() == AimDecoder.TEMPLATE_ID) {
            target = aim.wrapAndApplyHeader(message, 0, header).tick();
        } else {
            require(header.templateId() == InputOfDecoder.TEMPLATE_ID, "an unknown input");
            local = inputOf.wrapAndApplyHeader(message, 0, header).local();
            require(local < seats.length, "an input of a local player who was not admitted");
        }
    }
}

package dev.tactus.internal.server.seat;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Event;
import dev.tactus.game.Limits;
import dev.tactus.internal.codec.AimDecoder;
import dev.tactus.internal.codec.EventType;
import dev.tactus.internal.codec.InputDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.ReadyDecoder;
import dev.tactus.internal.sequencer.Sequencer;
import dev.tactus.internal.server.context.Context;
import dev.tactus.internal.server.match.Match;
import dev.tactus.internal.server.match.Presence;
import dev.tactus.internal.stream.Inbound;
import dev.tactus.internal.stream.RecordReader;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.ShortForm;
import dev.tactus.match.Counter;
import java.lang.System.Logger.Level;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Moves one player's input stream into the sequencer, each number once. What the sequencer has no room for stays in the
 * stream, which the client never fills beyond its limit.
 */
final class Intake {
    private static final System.Logger LOG = System.getLogger(Intake.class.getName());
    private static final long MAX_POSITION = 1L << 62;
    private static final long NO_RELEASE = Long.MAX_VALUE;

    private final RecordReader reader = new RecordReader(Protocol.INPUT_MESSAGE_BYTES);
    private final MessageHeaderDecoder header = new MessageHeaderDecoder();
    private final InputDecoder input = new InputDecoder();
    private final AimDecoder aim = new AimDecoder();
    private final UnsafeBuffer payload = new UnsafeBuffer(new byte[0]);
    private final Context context;
    private final Presence presence;
    private final Seat seat;
    private final StreamBuffer stream;
    private final Inbound inbound;
    private long number;
    private long target = Sequencer.NEXT_TICK;
    private long releasePosition = NO_RELEASE;
    private boolean logged;

    Intake(Context context, Match match, Seat seat, ReadyDecoder ready) {
        this.context = context;
        this.presence = match.presence();
        this.seat = seat;
        number = ready.firstInput();
        require(number > 0 && number <= presence.lastInput(seat.player) + 1, "an input number that skips ahead");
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
        if (!presence.join(seat.player, seat.name, seat.joinData, seat.fingerprint, nowNs)) {
            return false;
        }
        while (true) {
            if (hasTaken(releasePosition)) {
                releasePosition = NO_RELEASE;
                presence.clear(seat.player, nowNs);
            }
            DirectBuffer message = reader.peek(stream);
            if (message == null || !take(message, nowNs)) {
                return message == null;
            }
            reader.release(stream);
        }
    }

    /** Counts and drops what comes after the player has left. */
    void discard() {
        try {
            while (reader.peek(stream) != null) {
                context.count(Counter.INPUTS_AFTER_LEAVE);
                reader.release(stream);
            }
        } catch (MalformedException e) {
            context.count(Counter.MALFORMED);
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
        if (number > presence.lastInput(seat.player)) {
            if (!presence.hasRoom(seat.player, length)) {
                return false;
            }
            presence.input(seat.player, accepts(type) ? type : EventType.REFUSED, timeNs, target, payload, nowNs);
        }
        number++;
        target = Sequencer.NEXT_TICK;
        return true;
    }

    private boolean accepts(EventType type) {
        try {
            if (context.game()
                    .accepts(seat.player, type == EventType.HELD ? Event.Kind.HELD : Event.Kind.COMMAND, payload)) {
                return true;
            }
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            if (!logged) {
                logged = true;
                LOG.log(Level.WARNING, "Game.accepts threw, so an input of player " + seat.player + " is refused", e);
            }
        }
        context.count(Counter.INPUTS_REFUSED);
        return false;
    }
}

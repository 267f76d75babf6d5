package dev.tactus.internal.cluster.replication;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.internal.cluster.replicationcodec.AttachDecoder;
import dev.tactus.internal.cluster.replicationcodec.AttachEncoder;
import dev.tactus.internal.file.MatchHeader;
import dev.tactus.internal.wire.MatchTerms;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Which match a copy is of.
 *
 * @param generation that of the room's record
 * @param attempt orders the copies that one primary has begun
 * @param firstPosition where the copy's bundles begin
 */
public record CopyHead(String room, long generation, long attempt, MatchHeader header, long firstPosition) {
    private static final long MAX_POSITION = 1L << 62;

    static CopyHead decode(AttachDecoder in) {
        MatchTerms.requireRanges(in.tickRate(), in.hashInterval(), in.maxSeats());
        require(in.firstPosition() >= 0 && in.firstPosition() < MAX_POSITION, "a position out of range");
        require(in.inputDelayNs() >= 0 && in.seatTimeoutNs() > 0 && in.heldTimeoutNs() > 0, "a time out of range");
        String room = in.room();
        String gameId = in.gameId();
        require(in.parametersLength() <= Limits.PARAMETER_BYTES, "match parameters that are too long");
        byte[] parameters = new byte[in.parametersLength()];
        in.getParameters(parameters, 0, parameters.length);
        MatchTerms terms = new MatchTerms(
                in.epoch(),
                in.seed(),
                in.tickRate(),
                in.hashInterval(),
                in.maxSeats(),
                in.inputDelayNs(),
                in.seatTimeoutNs(),
                in.heldTimeoutNs(),
                new UnsafeBuffer(parameters));
        return new CopyHead(
                room,
                in.generation(),
                in.attempt(),
                new MatchHeader(in.world(), gameId, in.gameVersion(), in.contentHash(), terms),
                in.firstPosition());
    }

    /** Writes an Attach into a queue's draft, and returns its length. */
    int encode(int copy, MessageQueue out) {
        MatchTerms terms = header.terms();
        return new AttachEncoder()
                .wrapAndApplyHeader(out.draft(), 0, out.header())
                .copy(copy)
                .generation(generation)
                .attempt(attempt)
                .firstPosition(firstPosition)
                .world(header.world())
                .gameVersion(header.gameVersion())
                .contentHash(header.contentHash())
                .epoch(terms.epoch())
                .seed(terms.seed())
                .tickRate(terms.tickRate())
                .hashInterval(terms.hashInterval())
                .maxSeats(terms.maxSeats())
                .inputDelayNs(terms.inputDelayNs())
                .seatTimeoutNs(terms.seatTimeoutNs())
                .heldTimeoutNs(terms.heldTimeoutNs())
                .room(room)
                .gameId(header.gameId())
                .putParameters(terms.parameters(), 0, terms.parameters().capacity())
                .limit();
    }
}

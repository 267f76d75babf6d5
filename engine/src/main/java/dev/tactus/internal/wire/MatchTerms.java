package dev.tactus.internal.wire;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.internal.codec.WelcomeDecoder;
import dev.tactus.internal.codec.WelcomeEncoder;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** What the server fixes for one match, and hands to every client. */
public record MatchTerms(
        long epoch,
        long seed,
        int tickRate,
        int hashInterval,
        int maxSeats,
        long inputDelayNs,
        long seatTimeoutNs,
        long heldTimeoutNs,
        DirectBuffer parameters) {

    /** Reads and checks the terms in a Welcome, whose other fields must have been read. */
    public static MatchTerms decode(WelcomeDecoder in) {
        require(in.epoch() != 0, "an epoch of 0");
        requireRanges(in.tickRate(), in.hashInterval(), in.maxSeats());
        require(
                in.maxHeldBytes() >= Limits.HELD_BYTES && in.maxCommandBytes() >= Limits.COMMAND_BYTES,
                "limits too low");
        require(in.inputDelayUs() >= 0 && in.seatTimeoutMs() > 0 && in.heldTimeoutMs() > 0, "a time out of range");
        require(in.parametersLength() <= Limits.PARAMETER_BYTES, "match parameters that are too long");
        byte[] parameters = new byte[in.parametersLength()];
        in.getParameters(parameters, 0, parameters.length);
        return new MatchTerms(
                in.epoch(),
                in.seed(),
                in.tickRate(),
                in.hashInterval(),
                in.maxSeats(),
                in.inputDelayUs() * 1_000L,
                in.seatTimeoutMs() * 1_000_000L,
                in.heldTimeoutMs() * 1_000_000L,
                new UnsafeBuffer(parameters));
    }

    /** Checks the terms that the wire and files both hold. */
    public static void requireRanges(int tickRate, int hashInterval, int maxSeats) {
        requireTickRate(tickRate);
        require(hashInterval >= 1, "a hash interval out of range");
        require(maxSeats >= 1 && maxSeats <= Protocol.MAX_SEATS, "a number of seats out of range");
    }

    /** Checks a tick rate that was read. */
    public static void requireTickRate(int tickRate) {
        require(tickRate >= 1 && tickRate <= Protocol.MAX_TICK_RATE, "a tick rate out of range");
    }

    /** These terms at another tick rate. */
    public MatchTerms at(int rate) {
        return new MatchTerms(
                epoch, seed, rate, hashInterval, maxSeats, inputDelayNs, seatTimeoutNs, heldTimeoutNs, parameters);
    }

    /** Completes a Welcome. */
    public void encode(WelcomeEncoder out) {
        out.epoch(epoch)
                .seed(seed)
                .tickRate(tickRate)
                .hashInterval(hashInterval)
                .maxSeats(maxSeats)
                .maxHeldBytes(Limits.HELD_BYTES)
                .maxCommandBytes(Limits.COMMAND_BYTES)
                .inputDelayUs((int) (inputDelayNs / 1_000))
                .seatTimeoutMs((int) (seatTimeoutNs / 1_000_000))
                .heldTimeoutMs((int) (heldTimeoutNs / 1_000_000))
                .putParameters(parameters, 0, parameters.capacity());
    }
}

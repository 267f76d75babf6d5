package dev.tactus.internal.client.shared;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.WelcomeDecoder;
import dev.tactus.internal.wire.MatchTerms;

/** The server's admission of this client to a match. */
public record Welcome(int player, long tenure, long lastInput, boolean waiting, MatchTerms terms) {
    private static final long MAX_INPUT = 1L << 62;

    public static Welcome decode(WelcomeDecoder in, boolean spectator) {
        Welcome welcome =
                new Welcome(in.player(), in.tenure(), in.lastInput(), in.waiting() == Flag.YES, MatchTerms.decode(in));
        require(
                spectator ? welcome.player == -1 : welcome.player >= 0 && welcome.player < welcome.terms.maxSeats(),
                "a seat out of range");
        require(welcome.lastInput >= 0 && welcome.lastInput < MAX_INPUT, "an input number out of range");
        return welcome;
    }

    /** Whether the input numbers of an earlier welcome still hold. */
    public boolean continues(Welcome earlier) {
        return terms.epoch() == earlier.terms.epoch() && tenure == earlier.tenure && player == earlier.player;
    }
}

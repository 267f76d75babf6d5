package dev.tactus.internal.wire;

import dev.tactus.game.Reason;
import dev.tactus.internal.codec.ReasonCode;

/** Maps reasons to the wire by name, so that the public enum can change its order. */
public final class Reasons {
    private Reasons() {}

    /** The code of a reason. */
    public static ReasonCode encode(Reason reason) {
        return ReasonCode.valueOf(reason.name());
    }

    /** The reason for a code. */
    public static Reason decode(ReasonCode code) {
        MalformedException.require(code != ReasonCode.NULL_VAL && code != ReasonCode.SBE_UNKNOWN, "an unknown reason");
        return Reason.valueOf(code.name());
    }
}

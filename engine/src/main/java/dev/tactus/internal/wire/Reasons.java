package dev.tactus.internal.wire;

import dev.tactus.game.Reason;
import dev.tactus.internal.codec.ReasonCode;
import org.jspecify.annotations.Nullable;

/** Maps reasons to the wire by name, so that the public enum can change its order. */
public final class Reasons {
    private Reasons() {}

    /** Whether a goodbye ends the match for everybody in good order, so that the last bundles come before it. */
    public static boolean isClosing(@Nullable Reason reason) {
        return reason == Reason.SERVER_CLOSED || reason == Reason.ROOM_CLOSED || reason == Reason.RESTARTING;
    }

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

package dev.tactus.internal.secure;

import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.codec.PasswordDecoder;
import dev.tactus.internal.codec.PasswordEncoder;
import dev.tactus.internal.wire.MalformedException;
import org.agrona.MutableDirectBuffer;

/** The control messages of a {@link PasswordExchange}, in order. The client sends the first and the third. */
public enum PasswordStep {
    REQUEST(1, 0),
    CHALLENGE(2, PasswordExchange.NUMBER_BYTES),
    PROOF(3, PasswordExchange.NUMBER_BYTES + PasswordExchange.EVIDENCE_BYTES),
    CONFIRMATION(4, PasswordExchange.EVIDENCE_BYTES);

    private final int number;
    private final int valueBytes;

    PasswordStep(int number, int valueBytes) {
        this.number = number;
        this.valueBytes = valueBytes;
    }

    /** Writes this step's message at offset 0, and returns its length. */
    public int encode(MutableDirectBuffer out, byte[] value) {
        return new PasswordEncoder()
                .wrapAndApplyHeader(out, 0, new MessageHeaderEncoder())
                .step((short) number)
                .putValue(value, 0, value.length)
                .limit();
    }

    /** The value of a message, which is malformed unless it is this step's. */
    public byte[] decode(PasswordDecoder in) {
        MalformedException.require(in.step() == number, "a password message out of turn");
        MalformedException.require(in.valueLength() == valueBytes, "a password message of the wrong size");
        byte[] value = new byte[valueBytes];
        in.getValue(value, 0, valueBytes);
        return value;
    }
}

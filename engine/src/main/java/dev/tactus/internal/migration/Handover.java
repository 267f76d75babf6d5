package dev.tactus.internal.migration;

import dev.tactus.config.SettingsException;
import dev.tactus.internal.codec.HostRulesDecoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.server.takeover.Membership;
import dev.tactus.internal.server.takeover.MembershipCodec;
import dev.tactus.internal.wire.MalformedException;
import java.util.Arrays;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** What a successor needs that its own client does not have: the host's rules, and the room's members and bans. */
record Handover(HostRules rules, Membership members) {
    /** Reads what {@link #encode} wrote, or throws {@link MalformedException}. */
    static Handover decode(byte[] bytes) {
        try {
            UnsafeBuffer buffer = new UnsafeBuffer(bytes);
            MessageHeaderDecoder header = new MessageHeaderDecoder().wrap(buffer, 0);
            MalformedException.require(
                    header.templateId() == HostRulesDecoder.TEMPLATE_ID
                            && header.blockLength() == HostRulesDecoder.BLOCK_LENGTH,
                    "a handover without rules");
            HostRulesDecoder in = new HostRulesDecoder().wrapAndApplyHeader(buffer, 0, header);
            HostRules rules = HostRules.decode(in);
            return new Handover(rules, MembershipCodec.decode(Arrays.copyOfRange(bytes, in.limit(), bytes.length)));
        } catch (IndexOutOfBoundsException e) {
            throw new MalformedException("a handover that is cut short");
        } catch (SettingsException e) {
            throw new MalformedException("a rule out of range");
        }
    }

    byte[] encode() {
        ExpandableArrayBuffer bytes = new ExpandableArrayBuffer();
        int length = rules.encode(bytes);
        byte[] rest = MembershipCodec.encode(members);
        bytes.putBytes(length, rest);
        return Arrays.copyOf(bytes.byteArray(), length + rest.length);
    }
}

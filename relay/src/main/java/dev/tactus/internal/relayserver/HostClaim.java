package dev.tactus.internal.relayserver;

import static dev.tactus.internal.relay.RelayDatagram.BODY_OFFSET;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.invite.InviteKey;
import dev.tactus.internal.invite.InviteProof;
import dev.tactus.internal.relay.NamedSuccessors;
import dev.tactus.internal.relay.RelayDatagram;
import dev.tactus.internal.relaycodec.RegisterDecoder;
import java.net.InetSocketAddress;
import java.security.MessageDigest;

/** What a {@code Register} says. Immutable. */
final class HostClaim {
    private final long token;
    private final InetSocketAddress source;
    private final boolean isHidden;
    private final boolean isResuming;
    private final byte[] releaseDigest = new byte[RegisterDecoder.releaseDigestLength()];
    private final byte[] permit = new byte[RegisterDecoder.permitLength()];
    private final int revision;
    private final NamedSuccessors successors;
    private final byte[] digest;
    private final InviteProof proof;
    private final InviteCode code;

    /** Throws {@link dev.tactus.internal.wire.MalformedException} if the proof has a wrong form. */
    HostClaim(RegisterDecoder register, InetSocketAddress source) {
        this.source = source;
        token = register.token();
        isHidden = register.flags().hidden();
        isResuming = register.flags().resuming();
        register.getReleaseDigest(releaseDigest, 0);
        register.getPermit(permit, 0);
        revision = register.revision();
        successors = NamedSuccessors.decode(register::successors);
        int flags = Byte.toUnsignedInt(register.buffer().getByte(BODY_OFFSET + RegisterDecoder.flagsEncodingOffset()));
        digest = RelayDatagram.claimDigest(token, register.cookie(), flags, releaseDigest, revision, successors);
        byte[] bytes = new byte[register.proofLength()];
        register.getProof(bytes, 0, bytes.length);
        proof = new InviteProof(bytes);
        code = proof.code();
    }

    long token() {
        return token;
    }

    InetSocketAddress source() {
        return source;
    }

    boolean isHidden() {
        return isHidden;
    }

    InviteProof proof() {
        return proof;
    }

    InviteCode code() {
        return code;
    }

    int revision() {
        return revision;
    }

    NamedSuccessors successors() {
        return successors;
    }

    /** Whether this is an owner that held the invite, and whose match the other claim's host has no right to. */
    boolean disowns(HostClaim other) {
        return isResuming
                && proof.generation() == 0
                && other.proof.descendsFrom(proof)
                && !successors.contains(other.proof.grantId(1));
    }

    /** Whether a successor asks for an invite that it has not held yet. */
    boolean isTakeover() {
        return !isResuming && proof.generation() > 0;
    }

    /**
     * Whether this claim wins against the holder of a relay that has just restarted. It does if its host held the invite
     * before, and is of a later generation.
     */
    boolean outranks(HostClaim holder) {
        return isResuming && proof.generation() > holder.proof.generation();
    }

    /** Whether the invite's key made this very claim. It takes milliseconds. */
    boolean isSigned() {
        return proof.isFor(digest) && proof.isSigned();
    }

    boolean knows(String hostSecret) {
        return hostSecret.isEmpty() || MessageDigest.isEqual(permit, InviteKey.permit(hostSecret, code));
    }

    boolean isReleasedBy(byte[] secret) {
        return MessageDigest.isEqual(releaseDigest, RelayDatagram.releaseDigest(secret));
    }

    /** Whether this is an earlier claim's host again, at any address. */
    boolean continues(HostClaim earlier) {
        return token == earlier.token
                && proof.hasKeyOf(earlier.proof)
                && proof.serverFingerprint().equals(earlier.proof.serverFingerprint())
                && MessageDigest.isEqual(releaseDigest, earlier.releaseDigest);
    }
}

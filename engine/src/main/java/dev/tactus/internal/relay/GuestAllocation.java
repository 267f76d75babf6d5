package dev.tactus.internal.relay;

import static dev.tactus.internal.relay.RelayDatagram.BODY_OFFSET;
import static dev.tactus.internal.relay.RelayDatagram.VERSION;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.invite.InviteProof;
import dev.tactus.internal.relaycodec.AllocatedDecoder;
import dev.tactus.internal.relaycodec.GrantedDecoder;
import dev.tactus.internal.relaycodec.RelayRefusal;
import dev.tactus.internal.wire.MalformedException;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * A guest's place at a relay, through which it reaches whoever holds an invite. It is ready after one round trip, once
 * it has checked the holder's proof against the code. When the holder changes, it follows by itself.
 */
public final class GuestAllocation extends RelayEnd {
    private final InviteCode code;

    /** Gives the proof back if it holds. */
    private final KeyTask<Optional<InviteProof>> verification = new KeyTask<>();

    private Optional<String> serverFingerprint = Optional.empty();
    private int generation;

    /** With {@code isHidden}, the relay gives the host a stand-in for this guest's address. */
    public GuestAllocation(RelayPort port, InviteCode code, boolean isHidden) {
        this(port, code, newSecret(port), isHidden);
    }

    private GuestAllocation(RelayPort port, InviteCode code, byte[] releaseSecret, boolean isHidden) {
        super(port, RelayDatagram.guestToken(releaseSecret), releaseSecret, isHidden);
        this.code = code;
    }

    /** The invite. */
    public InviteCode code() {
        return code;
    }

    /** The only server key to accept on a channel that opens through the relay now. It is present once that can happen. */
    public Optional<String> serverFingerprint() {
        return serverFingerprint;
    }

    /** How many times the invite had been handed on when that server got it: 0 for its owner. */
    public int generation() {
        return generation;
    }

    /**
     * Writes the header before a channel's datagram, which starts {@link ForwardHeader#BYTES} after the offset.
     *
     * @return whether to send the whole to the relay, which is false until this end has been ready
     */
    public boolean wrap(MutableDirectBuffer buffer, int offset, int payloadLength) {
        header.write(buffer, offset, payloadLength, token(), 0);
        return carriesTraffic();
    }

    @Override
    void poll(long nowNs) {
        Optional<InviteProof> verified = verification.poll();
        if (verified == null) {
            return;
        }
        if (verified.isPresent()) {
            serverFingerprint = verified.map(InviteProof::serverFingerprint);
            generation = verified.get().generation();
            setState(State.READY, RelayRefusal.NULL_VAL);
        } else {
            setState(State.REFUSED, RelayRefusal.BAD_PROOF);
        }
    }

    @Override
    boolean hasKeyWork() {
        return verification.isRunning();
    }

    @Override
    void sendFirst(long nowNs) {
        sendAllocate(code, 0);
    }

    @Override
    void sendClaim(long cookie, long nowNs) {
        sendAllocate(code, cookie);
    }

    @Override
    void onMessage(int template, DirectBuffer buffer, int offset, long nowNs) {
        if (template != AllocatedDecoder.TEMPLATE_ID || verification.isRunning()) {
            return;
        }
        AllocatedDecoder allocated =
                new AllocatedDecoder().wrap(buffer, offset + BODY_OFFSET, AllocatedDecoder.BLOCK_LENGTH, VERSION);
        long cookie = allocated.cookie();
        setObserved(allocated.observed());
        if (cookie != 0) {
            onChallenge(cookie, nowNs);
        }

        try {
            onProof(proofIn(allocated));
            if (cookie == 0 && state() == State.READY) {
                setPlaced(nowNs);
            }
        } catch (MalformedException e) {
            setState(State.REFUSED, RelayRefusal.BAD_PROOF);
        }
    }

    @Override
    void onKnown(GrantedDecoder message, long nowNs) {
        // Only a proof makes a guest ready.
        if (isPlaced()) {
            setPlaced(nowNs);
        }
    }

    @Override
    void onRefused(RelayRefusal reason, long nowNs) {
        verification.abandon();
        setState(State.REFUSED, reason);
    }

    private void onProof(InviteProof proof) {
        if (Optional.of(proof.serverFingerprint()).equals(serverFingerprint)) {
            setState(State.READY, RelayRefusal.NULL_VAL);
            return;
        }
        setState(State.CLAIMING, RelayRefusal.NULL_VAL);
        verification.start(
                () -> proof.code().equals(code) && proof.isSigned() ? Optional.of(proof) : Optional.empty(),
                port.keyWork());
    }
}

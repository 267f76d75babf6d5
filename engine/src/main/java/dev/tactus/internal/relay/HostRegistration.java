package dev.tactus.internal.relay;

import static dev.tactus.internal.relay.RelayDatagram.BODY_OFFSET;
import static dev.tactus.internal.relay.RelayDatagram.VERSION;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.invite.InviteKey;
import dev.tactus.internal.invite.InviteProof;
import dev.tactus.internal.relaycodec.AllocatedDecoder;
import dev.tactus.internal.relaycodec.EndpointDecoder;
import dev.tactus.internal.relaycodec.ForwardDecoder;
import dev.tactus.internal.relaycodec.GrantedDecoder;
import dev.tactus.internal.relaycodec.ProbeDecoder;
import dev.tactus.internal.relaycodec.RegisterEncoder;
import dev.tactus.internal.relaycodec.RelayRefusal;
import dev.tactus.internal.secure.DerivedSecrets;
import dev.tactus.internal.secure.Identity;
import dev.tactus.internal.wire.MalformedException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** A host's hold on an invite at a relay. It keeps nothing for each guest. */
public final class HostRegistration extends RelayEnd {
    /** How long a successor may hold an invite after its owner named it. */
    private static final long GRANT_S = TimeUnit.HOURS.toSeconds(24);

    /** The most servers that can share a key, a game and a world, each with a code of its own. */
    private static final int OWNER_SLOTS = 64;

    /** A rival may have signed its claim this long before this host's first, since a cookie holds for so long. */
    private static final long CLAIM_LIFE_S = 32;

    /** A signed {@code Register}, and what it was made from. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record SignedClaim(
            InviteKey key, InviteCode code, long cookie, boolean isResuming, int revision, byte[] datagram) {}

    private final ForwardDecoder forward = new ForwardDecoder();
    private final KeyTask<SignedClaim> signing = new KeyTask<>();
    private final IntFunction<InviteKey> keyOfSlot;
    private final int slots;
    private final String serverFingerprint;
    private final InviteLoss loss = new InviteLoss();
    private final RelayClock clock;
    private @Nullable SignedClaim claim;
    private Optional<InviteCode> code = Optional.empty();
    private RelayRefusal verdict = RelayRefusal.NULL_VAL;
    private boolean hasNamedSuccessor;

    /** The successors that its claims carry. */
    private NamedSuccessors stated = NamedSuccessors.NONE;

    private boolean isStatedOutdated;
    private boolean hasFinalNames;
    private int revision;
    private int revisionAtRelay;
    private int slot;
    private long guestId;
    private long guestHigh;
    private long guestLow;
    private int guestPort;

    private HostRegistration(
            RelayPort port, IntFunction<InviteKey> keyOfSlot, int slots, String serverFingerprint, boolean isHidden) {
        super(port, port.randomLong(), newSecret(port), isHidden);
        this.keyOfSlot = keyOfSlot;
        this.slots = slots;
        this.serverFingerprint = serverFingerprint;
        clock = new RelayClock(0);
    }

    private HostRegistration(RelayPort port, HostRegistration earlier) {
        super(port, earlier.token(), earlier.releaseSecret(), earlier.isHidden);
        keyOfSlot = earlier.keyOfSlot;
        slots = earlier.slots;
        slot = earlier.slot;
        serverFingerprint = earlier.serverFingerprint;
        clock = new RelayClock(earlier.clock.latestPlus(0));
        claim = earlier.claim;
        code = earlier.code;
        hasNamedSuccessor = earlier.hasNamedSuccessor;
        successors = earlier.successors;
        stated = earlier.stated;
        isStatedOutdated = earlier.isStatedOutdated;
        revision = earlier.revision;
    }

    /**
     * Registers a server's own invite. The code follows from the server's key, the game and the world, so it
     * outlasts a restart of either side. If a running server has that code already, this one takes the next in a row.
     *
     * @param world tells this server from the others of its key and game, and is the same after a restart
     * @param relaySecret what the relay asks of its hosts, or the empty string
     * @param isHidden whether to get stand-ins for the guests' addresses
     */
    public static HostRegistration ofOwner(
            RelayPort port, Identity server, String gameId, String world, String relaySecret, boolean isHidden) {
        IntFunction<InviteKey> keys =
                slot -> InviteKey.ofOwner(DerivedSecrets.of(server, "invite", gameId, world, slot), relaySecret);
        return new HostRegistration(port, keys, OWNER_SLOTS, server.fingerprint(), isHidden);
    }

    /** Claims another host's invite. It becomes ready if that host has gone, and is lost if it or a rival holds it. */
    public static HostRegistration ofSuccessor(
            RelayPort port, InviteKey key, String serverFingerprint, boolean isHidden) {
        return new HostRegistration(port, slot -> key, 1, serverFingerprint, isHidden);
    }

    /**
     * The same registration on another socket, as for a successor that has claimed from its client's and now starts a
     * server. The relay takes that for a change of address. This one must be used no more, and not released.
     */
    public HostRegistration continueOn(RelayPort other) {
        return new HostRegistration(other, this);
    }

    /** The code, from when the relay has granted it until it is lost. It stays while the relay is away. */
    public Optional<InviteCode> code() {
        return code;
    }

    /**
     * What makes the bytes for {@link InviteKey#fromGrant}, with which one successor can claim the invite in the next 24
     * hours, as long as it is {@linkplain #name named}. Run it as key work. It is empty without a {@link #code}.
     *
     * @param grantId random and not zero, and the same when a successor's grant is renewed
     */
    public Optional<Supplier<byte[]>> successorGrant(long grantId) {
        if (claim == null || code.isEmpty()) {
            return Optional.empty();
        }
        hasNamedSuccessor = true;
        InviteKey key = claim.key();
        long expiresS = clock.latestPlus(GRANT_S);
        return Optional.of(() -> key.grant(grantId, expiresS));
    }

    /** Has the relay told that these grants stand, and no others. */
    public void name(NamedSuccessors named) {
        if (!hasFinalNames) {
            successors = named;
            isStatedOutdated = !named.equals(stated);
        }
    }

    /** Makes the present names final, for a server that closes. Its clients then leave in order to take over. */
    public void keepNames() {
        hasFinalNames = true;
    }

    /** Revokes every grant for good, for a server that will come back for its invite. */
    public void revokeAll() {
        name(NamedSuccessors.NONE);
        keepNames();
    }

    /** Who sent the last forwarded datagram. A guest at a new address gets another, and keeps its own when the relay restarts. */
    public long guestId() {
        return guestId;
    }

    /** That guest's own address, or a stand-in for it that serves limits as well and has port 0. It allocates. */
    public InetSocketAddress guestAddress() {
        return new InetSocketAddress(new IpAddress(guestHigh, guestLow).toInetAddress(), guestPort);
    }

    /**
     * Writes the header before a channel's datagram, which starts {@link ForwardHeader#BYTES} after the offset.
     *
     * @return whether to send the whole to the relay, which is false until this end has been ready
     */
    public boolean wrap(MutableDirectBuffer buffer, int offset, int payloadLength, long toGuestId) {
        header.write(buffer, offset, payloadLength, token(), toGuestId);
        return carriesTraffic();
    }

    @Override
    void poll(long nowNs) {
        SignedClaim signed = signing.poll();
        if (signed != null) {
            claim = signed;
            claimAgain(nowNs);
        }
        // A host that is cut off sees everybody leave. That must not count against one who has taken over meanwhile.
        if (isStatedOutdated && isPlaced() && isAnswering(nowNs)) {
            isStatedOutdated = false;
            stated = successors;
            revision++;
            claimAgain(nowNs);
        }
        InviteProof rival = loss.rival();
        if (loss.stands(nowNs) && (code.isEmpty() || rival != null)) {
            // An owner that has lost to its own successor stops. One that met any other server moves on.
            giveUp(slots == 1 || (hasNamedSuccessor && rival != null && rival.generation() > 0));
        }
    }

    @Override
    boolean hasKeyWork() {
        return signing.isRunning() || loss.hasKeyWork();
    }

    @Override
    boolean hasNews() {
        return revisionAtRelay != revision;
    }

    @Override
    void sendClaim(long cookie, long nowNs) {
        boolean isResuming = code.isPresent();
        SignedClaim last = claim;
        if (last != null && last.cookie() == cookie && last.isResuming() == isResuming && last.revision() == revision) {
            out.putBytes(0, last.datagram());
            send(RegisterEncoder.TEMPLATE_ID, last.datagram().length);
        } else if (!signing.isRunning()) {
            int current = slot;
            long token = token();
            long nowS = clock.countedS(nowNs);
            int number = revision;
            NamedSuccessors named = stated;
            signing.start(
                    () -> sign(
                            last != null ? last.key() : keyOfSlot.apply(current),
                            token,
                            cookie,
                            isResuming,
                            number,
                            named,
                            nowS),
                    port.keyWork());
        }
    }

    @Override
    void onForward(DirectBuffer buffer, int offset) {
        guestId = forward.wrap(buffer, offset + BODY_OFFSET, ForwardDecoder.BLOCK_LENGTH, VERSION)
                .guestId();
        EndpointDecoder guest = forward.source();
        guestHigh = guest.high();
        guestLow = guest.low();
        guestPort = guest.port();
    }

    @Override
    void onRelayTime(long timeS, long nowNs) {
        clock.onReading(timeS, nowNs);
    }

    @Override
    void onMessage(int template, DirectBuffer buffer, int offset, long nowNs) {
        if (template == ProbeDecoder.TEMPLATE_ID) {
            sendRefresh(new ProbeDecoder()
                    .wrap(buffer, offset + BODY_OFFSET, ProbeDecoder.BLOCK_LENGTH, VERSION)
                    .cookie());
        } else if (template == AllocatedDecoder.TEMPLATE_ID && code.isPresent()) {
            try {
                onHolder(
                        proofIn(new AllocatedDecoder()
                                .wrap(buffer, offset + BODY_OFFSET, AllocatedDecoder.BLOCK_LENGTH, VERSION)),
                        code.get());
            } catch (MalformedException forged) {
                // The next refusal asks again.
            }
        }
    }

    @Override
    void onKnown(GrantedDecoder message, long nowNs) {
        revisionAtRelay = message.revision();
        if (claim != null) {
            loss.clear();
            code = code.isPresent() ? code : Optional.of(claim.code());
            setState(State.READY, RelayRefusal.NULL_VAL);
            setPlaced(nowNs);
        }
    }

    @Override
    void onRefused(RelayRefusal reason, long nowNs) {
        boolean isVerdict = reason == RelayRefusal.TAKEN || reason == RelayRefusal.EXPIRED;
        if (!isVerdict || code.isPresent()) {
            setState(State.REFUSED, reason);
        }
        if (isVerdict && claim != null) {
            verdict = reason;
            if (loss.onRefused(nowNs) && code.isPresent()) {
                claimAgain(nowNs);
            } else if (code.isEmpty() || loss.stands(nowNs)) {
                // Each claim costs the relay a signature check.
                slowDown(nowNs);
            }
            if (code.isPresent() && reason == RelayRefusal.TAKEN && loss.takeRequestTurn(nowNs)) {
                // Without a cookie this takes no place, and the relay answers with the holder's proof.
                sendAllocate(code.get(), 0);
            }
        }
    }

    /** Proofs are public, so only one that is newer than this registration shows that the invite has passed on. */
    private void onHolder(InviteProof proof, InviteCode held) {
        if (!proof.serverFingerprint().equals(serverFingerprint) && proof.signedS() >= clock.firstS() - CLAIM_LIFE_S) {
            loss.onProof(proof, rival -> rival.code().equals(held) && rival.isSigned(), port.keyWork());
        }
    }

    private void giveUp(boolean isFinal) {
        code = Optional.empty();
        claim = null;
        signing.abandon();
        loss.clear();
        slot = (slot + 1) % slots;
        changeToken();
        setState(isFinal ? State.LOST : State.CLAIMING, verdict);
    }

    /** Runs as key work, and reads only final fields. */
    private SignedClaim sign(
            InviteKey key, long token, long cookie, boolean isResuming, int number, NamedSuccessors named, long nowS) {
        UnsafeBuffer buffer = new UnsafeBuffer(new byte[RelayDatagram.MAX_BYTES]);
        byte[] releaseDigest = RelayDatagram.releaseDigest(releaseSecret());
        RegisterEncoder register = new RegisterEncoder().wrap(buffer, BODY_OFFSET);
        register.token(token).cookie(cookie).putReleaseDigest(releaseDigest, 0).putPermit(key.permit(), 0);
        register.flags().hidden(isHidden).resuming(isResuming);
        register.revision(number);
        for (int i = 0; i < NamedSuccessors.MAX; i++) {
            register.successors(i, named.idAt(i));
        }
        int flags = Byte.toUnsignedInt(buffer.getByte(BODY_OFFSET + RegisterEncoder.flagsEncodingOffset()));
        byte[] proof = key.prove(
                        serverFingerprint,
                        RelayDatagram.claimDigest(token, cookie, flags, releaseDigest, number, named),
                        nowS)
                .bytes();
        register.putProof(proof, 0, proof.length);
        return new SignedClaim(
                key, key.code(), cookie, isResuming, number, Arrays.copyOf(buffer.byteArray(), register.limit()));
    }
}

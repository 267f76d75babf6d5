package dev.tactus.internal.relay;

import static dev.tactus.internal.relay.RelayDatagram.BODY_OFFSET;
import static dev.tactus.internal.relay.RelayDatagram.VERSION;

import dev.tactus.internal.invite.InviteCode;
import dev.tactus.internal.invite.InviteProof;
import dev.tactus.internal.relaycodec.AllocateEncoder;
import dev.tactus.internal.relaycodec.AllocatedDecoder;
import dev.tactus.internal.relaycodec.ChallengeDecoder;
import dev.tactus.internal.relaycodec.EndpointDecoder;
import dev.tactus.internal.relaycodec.ForwardDecoder;
import dev.tactus.internal.relaycodec.GrantedDecoder;
import dev.tactus.internal.relaycodec.RefreshEncoder;
import dev.tactus.internal.relaycodec.RefusedDecoder;
import dev.tactus.internal.relaycodec.RelayRefusal;
import dev.tactus.internal.relaycodec.ReleaseEncoder;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What a host's and a guest's ends of the relay's protocol share. An end names itself by a random token, and sends a
 * {@code Refresh} every second. Whenever the relay does not know that token at that address, it answers with a cookie,
 * and the end makes its claim with it. So the first contact, a new address and a restarted relay are one case.
 *
 * <p>Nothing that the relay says is authenticated, and whoever watches the line knows the token. So no message stops the
 * traffic of an end that has had a place, or its keep-alives. Only {@link InviteLoss} makes a refusal final.
 *
 * <p>Only the network thread uses an end. While it is {@link State#READY} it allocates nothing.
 */
public abstract sealed class RelayEnd permits HostRegistration, GuestAllocation {
    /** Where an end stands. */
    public enum State {
        /** It asks the relay for its place, for the first time or again. */
        CLAIMING,
        /** The relay forwards for it, as far as it knows. */
        READY,
        /** The relay has said no, and the end keeps asking. */
        REFUSED,
        /** Another host holds the invite. This is final. */
        LOST,
        /** It was released. This is final. */
        RELEASED
    }

    private static final long REFRESH_NS = TimeUnit.SECONDS.toNanos(1);
    private static final long RETRY_NS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long SLOW_RETRY_NS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long SILENCE_NS = TimeUnit.SECONDS.toNanos(3);

    /** How long after its last step forward an end repeats itself quickly. */
    private static final long EAGER_NS = TimeUnit.SECONDS.toNanos(3);

    /** After so long a claim's cookie may have expired, so the end asks for another. */
    private static final long COOKIE_NS = TimeUnit.SECONDS.toNanos(10);

    /** Nothing answers a release. */
    private static final int RELEASE_COPIES = 3;

    final RelayPort port;
    final UnsafeBuffer out = new UnsafeBuffer(new byte[RelayDatagram.MAX_BYTES]);
    final ForwardHeader header = new ForwardHeader();
    final boolean isHidden;

    /** Whom a host names now. */
    NamedSuccessors successors = NamedSuccessors.NONE;

    private final byte[] releaseSecret;
    private final ChallengeDecoder challenge = new ChallengeDecoder();
    private final RefreshEncoder refresh = new RefreshEncoder();
    private final GrantedDecoder granted = new GrantedDecoder();
    private long token;
    private State state = State.CLAIMING;
    private RelayRefusal refusal = RelayRefusal.NULL_VAL;
    private @Nullable InetSocketAddress observed;
    private boolean isStarted;

    /** Whether the relay has confirmed the place. A guest that has the proof is ready a round trip before that. */
    private boolean isPlaced;

    private boolean wasReady;
    private boolean awaitsAnswer;
    private boolean hasResigned;
    private boolean wasHeard;
    private boolean hasCookie;
    private long cookie;
    private long cookieNs;
    private long heardNs;
    private long progressNs;
    private long workedNs;
    private long dueNs;

    RelayEnd(RelayPort port, long token, byte[] releaseSecret, boolean isHidden) {
        this.releaseSecret = releaseSecret;
        this.port = port;
        this.isHidden = isHidden;
        this.token = token;
    }

    /** Sends what is due, and returns when to call it again at the latest. */
    public final long work(long nowNs) {
        if (isOver()) {
            return nowNs + REFRESH_NS;
        }
        if (!isStarted) {
            isStarted = true;
            progressNs = nowNs;
            dueNs = nowNs + RETRY_NS;
            sendFirst(nowNs);
        }
        workedNs = nowNs;
        poll(nowNs);
        if (nowNs - dueNs >= 0 && isStarted) {
            awaitsAnswer = true;
            hasCookie &= nowNs - cookieNs < COOKIE_NS;
            if (hasCookie && (!isPlaced || hasNews())) {
                sendClaim(cookie, nowNs);
            } else {
                sendRefresh(isPlaced ? cookie : 0);
            }
            dueNs = nowNs + (nowNs - progressNs < EAGER_NS ? RETRY_NS : SLOW_RETRY_NS);
        }
        return hasKeyWork() ? nowNs + KeyTask.POLL_NS : dueNs;
    }

    /** Whether a datagram is well formed and meant for this end, which may share its socket with another. */
    public final boolean owns(DirectBuffer buffer, int offset, int length) {
        return RelayDatagram.check(buffer, offset, length) != RelayDatagram.MALFORMED
                && RelayDatagram.token(buffer, offset) == token;
    }

    /**
     * Takes a datagram of the relay's protocol. Its source is not checked, since whoever knows the token can forge that too.
     *
     * @return true if it carries a channel's datagram, which starts {@link ForwardHeader#BYTES} after the offset.
     *     Otherwise {@link #work} may be due sooner than it said.
     */
    public final boolean onDatagram(DirectBuffer buffer, int offset, int length, long nowNs) {
        if (!owns(buffer, offset, length) || isOver()) {
            return false;
        }
        wasHeard = true;
        heardNs = nowNs;
        int template = RelayDatagram.check(buffer, offset, length);
        switch (template) {
            case ForwardDecoder.TEMPLATE_ID -> {
                onForward(buffer, offset);
                return carriesTraffic();
            }
            case ChallengeDecoder.TEMPLATE_ID -> {
                challenge.wrap(buffer, offset + BODY_OFFSET, ChallengeDecoder.BLOCK_LENGTH, VERSION);
                onRelayTime(challenge.timeS(), nowNs);
                onChallenge(challenge.cookie(), nowNs);
            }
            case GrantedDecoder.TEMPLATE_ID ->
                onGranted(granted.wrap(buffer, offset + BODY_OFFSET, GrantedDecoder.BLOCK_LENGTH, VERSION), nowNs);
            case RefusedDecoder.TEMPLATE_ID -> {
                RefusedDecoder refused =
                        new RefusedDecoder().wrap(buffer, offset + BODY_OFFSET, RefusedDecoder.BLOCK_LENGTH, VERSION);
                onRefused(refused.reason(), nowNs);
            }
            default -> onMessage(template, buffer, offset, nowNs);
        }
        return false;
    }

    /**
     * Stops defending the place, but goes on forwarding. A host that quits calls this before it says goodbye, and {@link
     * #release} afterwards. A successor that claims in between then waits for the release, and is not refused.
     */
    public final void resign() {
        hasResigned = true;
    }

    /** Gives the place up, and tells the relay. Later calls do nothing. */
    public final void release() {
        if (isOver()) {
            return;
        }
        state = State.RELEASED;
        sendRelease();
    }

    private void sendRelease() {
        ReleaseEncoder release = new ReleaseEncoder().wrap(out, BODY_OFFSET);
        release.token(token).putSecret(releaseSecret, 0);
        for (int i = 0; i < NamedSuccessors.MAX; i++) {
            release.successors(i, successors.idAt(i));
        }
        for (int i = 0; i < RELEASE_COPIES; i++) {
            send(ReleaseEncoder.TEMPLATE_ID, BODY_OFFSET + ReleaseEncoder.BLOCK_LENGTH);
        }
    }

    /** Where this end stands. */
    public final State state() {
        return state;
    }

    /** Why it is {@link State#REFUSED} or {@link State#LOST}. */
    public final RelayRefusal refusal() {
        return refusal;
    }

    /** Whether anything has come from the relay in the last 3 seconds. */
    public final boolean isAnswering(long nowNs) {
        return wasHeard && nowNs - heardNs < SILENCE_NS;
    }

    /** This end's address as the relay last saw it, if it has said. */
    public final @Nullable InetSocketAddress observedAddress() {
        return observed;
    }

    /** What is known to keep this end from its place, as part of a sentence, or the empty string. */
    public final String problem() {
        if (state != State.REFUSED && state != State.LOST) {
            return isAnswering(workedNs) ? "" : "the relay does not answer";
        }
        return switch (refusal) {
            case WRONG_VERSION -> "the relay runs a version of Tactus that does not fit this one";
            case UNKNOWN_INVITE -> "the invite code has expired: its host is not online, or uses another relay";
            case FULL -> "the relay is full";
            case ADDRESS_LIMIT -> "the relay takes no more from this address";
            case WRONG_SECRET -> "the relay asks hosts for a secret, and relay.secret is not it";
            case BAD_PROOF -> "the proof of who holds the invite is false";
            case EXPIRED -> "the right to host in place of the invite's owner has expired";
            case TAKEN -> "another host holds the invite";
            default -> "the relay has refused for a reason that this version does not know";
        };
    }

    /** Takes the results of signature work, and acts on whatever else is due. */
    abstract void poll(long nowNs);

    /** Whether a result of signature work is still to be taken. */
    abstract boolean hasKeyWork();

    /** Sends the {@code Register} or {@code Allocate}, or begins the work that it needs. */
    abstract void sendClaim(long cookie, long nowNs);

    /** Whether the relay has an outdated claim of this end. */
    boolean hasNews() {
        return false;
    }

    /** Reads the header of a forwarded datagram. */
    void onForward(DirectBuffer buffer, int offset) {}

    /** The relay has told its time, in seconds since 1970. */
    void onRelayTime(long timeS, long nowNs) {}

    /** Takes a message that only this kind of end gets, and ignores any other. */
    abstract void onMessage(int template, DirectBuffer buffer, int offset, long nowNs);

    /** The relay has this end's token. */
    abstract void onKnown(GrantedDecoder message, long nowNs);

    abstract void onRefused(RelayRefusal reason, long nowNs);

    /** Sends the first message, which has no cookie. */
    void sendFirst(long nowNs) {
        sendRefresh(0);
    }

    static byte[] newSecret(RelayPort port) {
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(port.randomLong())
                .putLong(port.randomLong())
                .array();
    }

    final byte[] releaseSecret() {
        return releaseSecret;
    }

    /** Whether channels' datagrams pass. They do while the place is in doubt, since only the relay knows. */
    final boolean carriesTraffic() {
        return wasReady && !isOver();
    }

    final long token() {
        return token;
    }

    /** Starts afresh under another token, so that late answers to the old one are ignored. */
    final void changeToken() {
        // A claim may still be waiting, and would get the invite for nobody.
        sendRelease();
        token = port.randomLong();
        hasCookie = false;
        isStarted = false;
        wasReady = false;
    }

    final boolean isPlaced() {
        return isPlaced;
    }

    final void setPlaced(long nowNs) {
        // Answers that nobody asked for must not put the keep-alive off for ever.
        if (!isPlaced || awaitsAnswer) {
            dueNs = nowNs + REFRESH_NS;
        }
        awaitsAnswer = false;
        isPlaced = true;
        progressNs = nowNs;
    }

    final void setState(State state, RelayRefusal refusal) {
        this.state = state;
        this.refusal = refusal;
        isPlaced &= state == State.READY;
        wasReady |= state == State.READY;
    }

    final void setObserved(EndpointDecoder endpoint) {
        observed =
                new InetSocketAddress(new IpAddress(endpoint.high(), endpoint.low()).toInetAddress(), endpoint.port());
    }

    /** Sends the claim at once, and repeats it quickly. */
    final void claimAgain(long nowNs) {
        progressNs = nowNs;
        dueNs = nowNs;
    }

    /** From the next repeat on, repeats itself only slowly. */
    final void slowDown(long nowNs) {
        progressNs = nowNs - EAGER_NS;
    }

    final void sendAllocate(InviteCode code, long cookie) {
        out.setMemory(0, RelayDatagram.ALLOCATE_BYTES, (byte) 0);
        AllocateEncoder allocate = new AllocateEncoder().wrap(out, BODY_OFFSET);
        allocate.token(token).cookie(cookie).putInvite(code.id(), 0).flags().hidden(isHidden);
        send(AllocateEncoder.TEMPLATE_ID, RelayDatagram.ALLOCATE_BYTES);
    }

    /** The proof in an {@code Allocated}, or a {@link dev.tactus.internal.wire.MalformedException}. */
    static InviteProof proofIn(AllocatedDecoder allocated) {
        byte[] bytes = new byte[allocated.proofLength()];
        allocated.getProof(bytes, 0, bytes.length);
        return new InviteProof(bytes);
    }

    final void sendRefresh(long cookie) {
        int length = BODY_OFFSET + RefreshEncoder.BLOCK_LENGTH;
        out.setMemory(0, length, (byte) 0);
        refresh.wrap(out, BODY_OFFSET).token(token).cookie(cookie).protocol(VERSION);
        send(RefreshEncoder.TEMPLATE_ID, length);
    }

    /** Sends the message that has been written into {@link #out}. */
    final void send(int template, int length) {
        if (hasResigned && state != State.RELEASED) {
            return;
        }
        RelayDatagram.frame(out, 0, template, length);
        port.send(out, 0, length);
    }

    private boolean isOver() {
        return state == State.LOST || state == State.RELEASED;
    }

    final void onChallenge(long offered, long nowNs) {
        // Each datagram that was under way draws the same challenge, and only the first needs an answer.
        if (isPlaced || !hasCookie || offered != cookie) {
            setState(state == State.READY ? State.CLAIMING : state, refusal);
            setCookie(offered, nowNs);
            if (wasReady) {
                // If a false cookie has drawn this challenge, the echo keeps the place, whatever comes next.
                sendRefresh(offered);
            }
            progressNs = nowNs;
            dueNs = nowNs;
        }
    }

    private void onGranted(GrantedDecoder message, long nowNs) {
        setCookie(message.cookie(), nowNs);
        onRelayTime(message.timeS(), nowNs);
        if (!isPlaced) {
            setObserved(message.observed());
        }
        onKnown(message, nowNs);
    }

    private void setCookie(long value, long nowNs) {
        cookie = value;
        cookieNs = nowNs;
        hasCookie = true;
    }
}

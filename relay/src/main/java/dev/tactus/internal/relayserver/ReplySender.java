package dev.tactus.internal.relayserver;

import static dev.tactus.internal.relay.RelayDatagram.BODY_OFFSET;

import dev.tactus.internal.platform.DatagramSender;
import dev.tactus.internal.relay.IpAddress;
import dev.tactus.internal.relay.RelayDatagram;
import dev.tactus.internal.relaycodec.AllocatedEncoder;
import dev.tactus.internal.relaycodec.ChallengeEncoder;
import dev.tactus.internal.relaycodec.GrantedEncoder;
import dev.tactus.internal.relaycodec.ProbeEncoder;
import dev.tactus.internal.relaycodec.RefusedEncoder;
import dev.tactus.internal.relaycodec.RelayRefusal;
import java.net.InetSocketAddress;
import java.util.function.LongSupplier;
import org.agrona.concurrent.UnsafeBuffer;

/** Writes and sends the relay's own messages. None is longer than the message that it answers. */
final class ReplySender {
    private final UnsafeBuffer out = new UnsafeBuffer(new byte[RelayDatagram.MAX_BYTES]);
    private final GrantedEncoder granted = new GrantedEncoder();
    private final ChallengeEncoder challenge = new ChallengeEncoder();
    private final DatagramSender sender;
    private final KeyedHashes hashes;
    private final LongSupplier epochSeconds;
    private final RelayMetrics metrics;

    ReplySender(DatagramSender sender, KeyedHashes hashes, LongSupplier epochSeconds, RelayMetrics metrics) {
        this.sender = sender;
        this.hashes = hashes;
        this.epochSeconds = epochSeconds;
        this.metrics = metrics;
    }

    void challenge(long token, InetSocketAddress to, IpAddress ip, long nowNs) {
        challenge.wrap(out, BODY_OFFSET).token(token).cookie(hashes.cookie(ip, to.getPort(), token, nowNs));
        challenge.timeS(epochSeconds.getAsLong());
        send(ChallengeEncoder.TEMPLATE_ID, challenge.limit(), to);
    }

    void granted(RegisteredEnd end, long nowNs) {
        granted.wrap(out, BODY_OFFSET).token(end.token).cookie(cookie(end, nowNs));
        end.ip.write(granted.observed(), end.address.getPort());
        granted.timeS(epochSeconds.getAsLong());
        granted.revision(end instanceof RegisteredHost host ? host.revision : 0);
        send(GrantedEncoder.TEMPLATE_ID, granted.limit(), end.address);
    }

    void allocated(RegisteredGuest guest) {
        allocated(guest.token, 0, guest.address, guest.ip, guest.host);
    }

    /** A challenge that already has the proof, so that a guest can send its first datagram right behind the echo. */
    void offer(long token, InetSocketAddress to, IpAddress ip, RegisteredHost host, long nowNs) {
        allocated(token, hashes.cookie(ip, to.getPort(), token, nowNs), to, ip, host);
    }

    void probe(RegisteredHost holder, long nowNs) {
        ProbeEncoder probe = new ProbeEncoder().wrap(out, BODY_OFFSET);
        probe.token(holder.token).cookie(cookie(holder, nowNs));
        send(ProbeEncoder.TEMPLATE_ID, probe.limit(), holder.address);
    }

    void refuse(long token, InetSocketAddress to, RelayRefusal reason) {
        switch (reason) {
            case FULL, ADDRESS_LIMIT -> metrics.add(RelayMetric.LIMIT_REFUSALS, 1);
            case WRONG_SECRET, BAD_PROOF, EXPIRED -> metrics.add(RelayMetric.HOST_REFUSALS, 1);
            default -> {}
        }
        RefusedEncoder refused = new RefusedEncoder().wrap(out, BODY_OFFSET);
        send(RefusedEncoder.TEMPLATE_ID, refused.token(token).reason(reason).limit(), to);
    }

    /** Tells a host that another has its invite. */
    void taken(RegisteredHost loser) {
        refuse(loser.token, loser.address, RelayRefusal.TAKEN);
    }

    private void allocated(long token, long cookie, InetSocketAddress to, IpAddress ip, RegisteredHost host) {
        byte[] proof = host.claim.proof().bytes();
        AllocatedEncoder allocated = new AllocatedEncoder().wrap(out, BODY_OFFSET);
        ip.write(allocated.token(token).cookie(cookie).observed(), to.getPort());
        allocated.putProof(proof, 0, proof.length);
        send(AllocatedEncoder.TEMPLATE_ID, allocated.limit(), to);
    }

    private long cookie(RegisteredEnd end, long nowNs) {
        return hashes.cookie(end.ip, end.address.getPort(), end.token, nowNs);
    }

    private void send(int template, int length, InetSocketAddress to) {
        RelayDatagram.frame(out, 0, template, length);
        if (!sender.send(out, 0, length, to)) {
            metrics.add(RelayMetric.SEND_FAILURES, 1);
        }
    }
}

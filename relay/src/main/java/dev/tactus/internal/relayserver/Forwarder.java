package dev.tactus.internal.relayserver;

import static dev.tactus.internal.relay.RelayDatagram.BODY_OFFSET;

import dev.tactus.internal.platform.DatagramSender;
import dev.tactus.internal.relay.ForwardHeader;
import dev.tactus.internal.relay.RelayDatagram;
import dev.tactus.internal.relaycodec.ForwardDecoder;
import org.agrona.MutableDirectBuffer;

/** Passes datagrams between a host and its own guests, within the limits on bytes and without allocating. */
final class Forwarder {
    private final ForwardDecoder forward = new ForwardDecoder();
    private final ForwardHeader header = new ForwardHeader();
    private final DatagramSender sender;
    private final KeyedHashes hashes;
    private final RelayMetrics metrics;
    private final RateLimiter total;

    Forwarder(RelayParts parts, DatagramSender sender, long nowNs) {
        this.sender = sender;
        hashes = parts.hashes();
        metrics = parts.metrics();
        total = RateLimiter.ofBytes(parts.limits().totalRate(), nowNs);
    }

    /** Forwards a datagram that came from an end's proven address. It rewrites the header in place. */
    void forward(RegisteredEnd from, MutableDirectBuffer datagram, int length, long nowNs) {
        from.heardNs = nowNs;
        int payloadLength = length - ForwardHeader.BYTES;
        if (from instanceof RegisteredGuest guest) {
            header.write(datagram, 0, payloadLength, guest.host.token, guest.id);
            header.setSource(guest.shownIp, guest.shownPort);
            send(datagram, length, guest, guest.host, guest.fromGuest, nowNs);
            return;
        }
        forward.wrap(datagram, BODY_OFFSET, ForwardDecoder.BLOCK_LENGTH, RelayDatagram.VERSION);
        RegisteredGuest guest = ((RegisteredHost) from).guests.get(hashes.index(forward.guestId()));
        if (guest == null) {
            metrics.add(RelayMetric.UNROUTABLE_DROPS, 1);
            return;
        }
        header.write(datagram, 0, payloadLength, guest.token, 0);
        send(datagram, length, from, guest, guest.toGuest, nowNs);
    }

    private void send(
            MutableDirectBuffer datagram,
            int length,
            RegisteredEnd from,
            RegisteredEnd to,
            RateLimiter ofGuest,
            long nowNs) {
        // What one limit drops is charged to none, so a flood uses up no more than its own share.
        RateLimiter ofAddress = from.usage.sent;
        if (!ofGuest.allows(length, nowNs) || !ofAddress.allows(length, nowNs) || !total.allows(length, nowNs)) {
            metrics.add(RelayMetric.RATE_DROPS, 1);
            return;
        }
        ofGuest.take(length, nowNs);
        ofAddress.take(length, nowNs);
        total.take(length, nowNs);
        if (sender.send(datagram, 0, length, to.address)) {
            metrics.add(RelayMetric.FORWARDED_DATAGRAMS, 1);
            metrics.add(RelayMetric.FORWARDED_BYTES, length);
        } else {
            metrics.add(RelayMetric.SEND_FAILURES, 1);
        }
    }
}

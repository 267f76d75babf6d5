package dev.tactus.internal.simnet;

import java.net.InetSocketAddress;

/** Sees every datagram that any machine sends, whether or not it arrives. */
@FunctionalInterface
public interface TrafficObserver {
    /** The source is the sender's own address, before any router. */
    void onSent(InetSocketAddress source, InetSocketAddress destination, int length);
}

package dev.tactus.internal.simnet;

/** Sees each datagram to and from one client as it is sent, before the conditions of the link apply. */
@FunctionalInterface
public interface DatagramTap {
    /** Returns false to drop the datagram. In either case the tap may keep it and deliver it later. */
    boolean passes(CapturedDatagram datagram);
}

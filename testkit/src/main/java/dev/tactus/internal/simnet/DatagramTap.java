package dev.tactus.internal.simnet;

/** Sees each datagram to and from one client as it is sent, before the conditions of the link apply. */
@FunctionalInterface
public interface DatagramTap {
    /** Returns false to take the datagram off the wire. Either way it can be kept, and delivered at any time. */
    boolean passes(CapturedDatagram datagram);
}

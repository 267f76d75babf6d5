package dev.tactus.bench.emulator;

/**
 * What clients and server have sent to a {@link LinkEmulator}, lost or not. Bytes include the UDP and IP headers.
 *
 * @param upBytes from all clients
 * @param downBytes from the server
 * @param upDatagrams from all clients
 * @param downDatagrams from the server
 * @param dropped datagrams lost by the link's conditions
 * @param overloaded datagrams lost because the emulator itself reached one of its limits
 */
public record EmulatorTraffic(
        long upBytes, long downBytes, long upDatagrams, long downDatagrams, long dropped, long overloaded) {}

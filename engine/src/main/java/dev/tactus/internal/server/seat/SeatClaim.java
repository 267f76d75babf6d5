package dev.tactus.internal.server.seat;

import org.agrona.DirectBuffer;

/**
 * A client's request for a seat.
 *
 * @param local which of the key's players claims it: empty for the first, and the name of a further one
 * @param instance is random for each client, and kept when it reconnects
 * @param returning whether this instance has been welcomed before
 * @param throwaway whether the key is a throwaway one
 */
public record SeatClaim(
        String fingerprint,
        String local,
        long instance,
        boolean returning,
        boolean spectator,
        boolean throwaway,
        String name,
        DirectBuffer joinData) {}

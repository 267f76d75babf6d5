package dev.tactus.internal.server.log;

/**
 * Which key a {@code JOINED} event belongs to. Only servers read this, so it stands beside the bundles and not in them.
 *
 * @param throwaway whether the key is a throwaway one
 */
public record SeatAssignment(int player, String fingerprint, String local, boolean throwaway) {}

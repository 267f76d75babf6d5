package dev.tactus.internal.platform;

/**
 * The server that holds an invite, by a proof that has been checked against the code.
 *
 * @param serverKey the fingerprint of its key
 * @param generation how many times the match had passed to a successor when this server took it
 */
public record InviteHolder(String serverKey, int generation) {}

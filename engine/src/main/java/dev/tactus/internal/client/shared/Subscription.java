package dev.tactus.internal.client.shared;

/**
 * One run of bundles on one link. After a reconnection, a new subscription can go on with the same timeline.
 *
 * @param serverKey changes only when the match passes from one player to another, since a cluster's servers share theirs
 */
public record Subscription(Welcome welcome, String serverKey, int stream, Timeline timeline) {}

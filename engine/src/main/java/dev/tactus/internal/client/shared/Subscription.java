package dev.tactus.internal.client.shared;

/** One run of bundles on one link. After a reconnection, a new subscription can go on with the same timeline. */
public record Subscription(Welcome welcome, int stream, Timeline timeline) {}

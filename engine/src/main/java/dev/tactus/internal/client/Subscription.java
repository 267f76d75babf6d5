package dev.tactus.internal.client;

/** One run of bundles on one link. After a reconnection, a new subscription can go on with the same timeline. */
record Subscription(Welcome welcome, int stream, Timeline timeline) {}

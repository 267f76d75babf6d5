package dev.tactus.internal.relayserver;

/** What the hosts and guests at one address have taken. */
final class AddressUsage {
    final RateLimiter sent;
    int hosts;
    int guests;

    AddressUsage(RateLimiter sent) {
        this.sent = sent;
    }
}

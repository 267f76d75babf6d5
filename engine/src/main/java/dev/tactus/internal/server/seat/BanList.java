package dev.tactus.internal.server.seat;

import dev.tactus.internal.thread.ThreadSafe;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The keys that the server refuses: those of the {@code banned} setting, and those that the host has banned since. */
@ThreadSafe
public final class BanList {
    private static final int MAX_BANS = 65_536;

    private final Set<String> byHost = ConcurrentHashMap.newKeySet();
    private final Set<String> configured;

    public BanList(List<String> configured) {
        this.configured = Set.copyOf(configured);
    }

    public boolean contains(String fingerprint) {
        return configured.contains(fingerprint) || byHost.contains(fingerprint);
    }

    /** Returns whether the host had not banned this key yet. */
    public boolean add(String fingerprint) {
        if (byHost.size() >= MAX_BANS && !byHost.contains(fingerprint)) {
            throw new IllegalStateException(MAX_BANS + " keys are banned already");
        }
        return byHost.add(fingerprint);
    }

    /** Returns whether the host had banned this key. */
    public boolean remove(String fingerprint) {
        return byHost.remove(fingerprint);
    }

    /** Takes up the bans that were stored with the world. */
    public void restore(Set<String> stored) {
        byHost.addAll(stored);
    }

    /** The bans to store with the world, in order. */
    public List<String> toStore() {
        return byHost.stream().sorted().toList();
    }
}

package dev.tactus.internal.secure;

import dev.tactus.internal.platform.KeyLease;
import dev.tactus.internal.platform.KeyOwner;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The default keys of one match in memory. They follow from game and name, so a saved world knows its players again
 * though no key is stored. Saves depend on the derivation, so it must not change.
 */
public final class DerivedKeys {
    private final Set<Map.Entry<KeyOwner, Integer>> leased = ConcurrentHashMap.newKeySet();

    /** The key of a game's server. */
    public static byte[] ofServer(String gameId) {
        return Digests.ofValues("server", gameId);
    }

    /** The first of an owner's keys that is free. */
    public KeyLease lease(KeyOwner owner) {
        for (int number = 1; ; number++) {
            Map.Entry<KeyOwner, Integer> slot = Map.entry(owner, number);
            if (leased.add(slot)) {
                byte[] key = Digests.ofValues(
                        owner.spectator() ? "spectator" : "player", owner.gameId(), owner.name(), number);
                return new KeyLease(key, () -> leased.remove(slot));
            }
        }
    }
}

package dev.tactus.cli.play;

import dev.tactus.arena.ArenaGame;
import dev.tactus.config.Settings;
import dev.tactus.internal.keys.KeyDirectory;
import dev.tactus.internal.platform.KeyLease;
import dev.tactus.internal.platform.KeyOwner;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.ClientOptions;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The default keys of a window's player. The menu joins the next match before it leaves the last. Left to itself, that
 * second client would get the name's second key, and so not the seat that the player has there.
 */
final class PlayerKeys implements AutoCloseable {
    private final Map<KeyOwner, Optional<KeyLease>> leases = new HashMap<>();

    /** These options with the player's default key, unless their settings name another. */
    ClientOptions addTo(ClientOptions options) {
        if (options.settings().isSet(Settings.CLIENT_KEY_FILE)) {
            return options;
        }
        String room = Texts.name(options.room()).orElse("").toLowerCase(Locale.ROOT);
        return Texts.name(options.name())
                .map(name -> new KeyOwner(ArenaGame.INSTANCE.id(), name, options.isSpectator(), room))
                .flatMap(owner -> leases.computeIfAbsent(owner, PlayerKeys::lease))
                .map(lease -> options.withKey(lease.key()))
                .orElse(options);
    }

    @Override
    public void close() {
        leases.values().forEach(lease -> lease.ifPresent(KeyLease::release));
    }

    private static Optional<KeyLease> lease(KeyOwner owner) {
        byte[] fresh = new byte[Protocol.KEY_BYTES];
        new SecureRandom().nextBytes(fresh);
        return KeyDirectory.of(owner.gameId()).lease(owner, fresh);
    }
}

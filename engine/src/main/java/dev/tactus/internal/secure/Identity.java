package dev.tactus.internal.secure;

import com.southernstorm.noise.protocol.DHState;
import com.southernstorm.noise.protocol.Noise;
import dev.tactus.config.Settings;
import dev.tactus.internal.platform.ClientPlatform;
import dev.tactus.internal.platform.KeyOwner;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.platform.ServerPlatform;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.Texts;
import dev.tactus.match.ClientOptions;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/** The Curve25519 key pair by which a player or a server is known. Any thread may use it. */
public final class Identity {
    static final int KEY_BYTES = Protocol.KEY_BYTES;
    private static final int FINGERPRINT_BYTES = 16;

    private enum Kind {
        KEPT,
        THROWAWAY,
        DERIVED
    }

    private final DHState keys;
    private final String fingerprint;
    private final Kind kind;
    private final Runnable onRelease;

    /** The identity with this private key. */
    public Identity(byte[] privateKey) {
        this(privateKey, Kind.KEPT, () -> {});
    }

    private Identity(byte[] privateKey, Kind kind, Runnable onRelease) {
        this.kind = kind;
        this.onRelease = onRelease;
        try {
            keys = Noise.createDH("25519");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        keys.setPrivateKey(privateKey, 0);
        fingerprint = kind == Kind.DERIVED ? derivedFingerprint(fingerprintOf(keys)) : fingerprintOf(keys);
    }

    /** The identity that a client's options ask for. The caller must {@link #release} it. */
    public static Identity ofClient(ClientPlatform platform, String gameId, ClientOptions options) {
        byte[] fresh = freshKey(platform);
        if (options.key().isPresent()) {
            return new Identity(options.key().get());
        } else if (options.hasThrowawayKey()) {
            return throwaway(fresh);
        } else if (options.settings().isSet(Settings.CLIENT_KEY_FILE)) {
            return fromFile(options.settings().get(Settings.CLIENT_KEY_FILE), fresh);
        }
        String room = Texts.name(options.room()).orElse("").toLowerCase(Locale.ROOT);
        Kind kind = platform.isInMemory() ? Kind.DERIVED : Kind.KEPT;
        // A name that the server will refuse gets no stored key.
        return Texts.name(options.name())
                .flatMap(name ->
                        platform.leaseDefaultKey(new KeyOwner(gameId, name, options.isSpectator(), room), fresh))
                .map(lease -> new Identity(lease.key(), kind, lease::release))
                .orElseGet(() -> throwaway(fresh));
    }

    /** The identity that a server's settings ask for. */
    public static Identity ofServer(ServerPlatform platform, String gameId, Settings settings) {
        byte[] fresh = freshKey(platform);
        if (settings.isSet(Settings.SERVER_KEY_FILE)) {
            return fromFile(settings.get(Settings.SERVER_KEY_FILE), fresh);
        }
        return platform.defaultKey(gameId, fresh).map(Identity::new).orElseGet(() -> throwaway(fresh));
    }

    /** A fingerprint in the form that this class gives, from one in either case. */
    public static String checkFingerprint(String text) {
        if (text.length() != 2 * FINGERPRINT_BYTES || !text.chars().allMatch(HexFormat::isHexDigit)) {
            throw new IllegalArgumentException("A fingerprint has " + 2 * FINGERPRINT_BYTES + " hex digits");
        }
        return text.toLowerCase(Locale.ROOT);
    }

    /**
     * The fingerprint of a player with one of the {@link DerivedKeys}. Anybody can compute such a key, so it must not win
     * the seat when an offline save is later hosted on a network. No ordinary key has this fingerprint.
     */
    public static String derivedFingerprint(String plain) {
        return HexFormat.of().formatHex(Digests.ofValues("derived", plain), 0, FINGERPRINT_BYTES);
    }

    /** The first 128 bits of the SHA-256 of the public key, in hex, or the {@link #derivedFingerprint} of that. */
    public String fingerprint() {
        return fingerprint;
    }

    /** Whether the key is kept nowhere, and so ends with its client or server. */
    public boolean isThrowaway() {
        return kind == Kind.THROWAWAY;
    }

    /** Whether it is a player's key from {@link DerivedKeys}. */
    public boolean isDerived() {
        return kind == Kind.DERIVED;
    }

    /** Frees a default key for the next client of the same name. Later calls do nothing. */
    public void release() {
        onRelease.run();
    }

    void copyTo(DHState target) {
        target.copyFrom(keys);
    }

    static String fingerprintOf(DHState key) {
        byte[] publicKey = new byte[KEY_BYTES];
        key.getPublicKey(publicKey, 0);
        return HexFormat.of().formatHex(Digests.of(publicKey), 0, FINGERPRINT_BYTES);
    }

    private static Identity fromFile(Optional<Path> file, byte[] fresh) {
        return file.isPresent() ? new Identity(KeyFile.loadOrCreate(file.get(), fresh)) : throwaway(fresh);
    }

    private static Identity throwaway(byte[] key) {
        return new Identity(key, Kind.THROWAWAY, () -> {});
    }

    private static byte[] freshKey(Platform platform) {
        byte[] key = new byte[KEY_BYTES];
        platform.randomBytes(key);
        return key;
    }
}

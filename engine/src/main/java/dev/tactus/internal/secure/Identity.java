package dev.tactus.internal.secure;

import com.southernstorm.noise.protocol.DHState;
import com.southernstorm.noise.protocol.Noise;
import dev.tactus.config.Settings;
import dev.tactus.internal.platform.Platform;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.match.ClientOptions;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/** The long-lived Curve25519 key pair of a player or a server. Immutable. */
public final class Identity {
    static final int KEY_BYTES = Protocol.KEY_BYTES;
    private static final int FINGERPRINT_BYTES = 16;

    private final DHState keys;
    private final String fingerprint;
    private final boolean throwaway;

    /** The identity with this private key. */
    public Identity(byte[] privateKey) {
        this(privateKey, false);
    }

    private Identity(byte[] privateKey, boolean throwaway) {
        this.throwaway = throwaway;
        try {
            keys = Noise.createDH("25519");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        keys.setPrivateKey(privateKey, 0);
        fingerprint = fingerprintOf(keys);
    }

    /** The identity that a client's options ask for. */
    public static Identity ofClient(Platform platform, String gameId, ClientOptions options) {
        if (options.isGuest()) {
            return of(Optional.empty(), platform);
        }
        return options.key()
                .map(Identity::new)
                .orElseGet(() -> of(options.settings().get(Settings.CLIENT_KEY_FILE), platform));
    }

    /** The identity that a server's settings ask for. */
    public static Identity ofServer(Platform platform, String gameId, Settings settings) {
        return of(settings.get(Settings.SERVER_KEY_FILE), platform);
    }

    /** The identity in a key file, which is made if it is missing, or without a file a throwaway one. */
    private static Identity of(Optional<Path> keyFile, Platform platform) {
        byte[] fresh = new byte[KEY_BYTES];
        platform.randomBytes(fresh);
        return new Identity(
                keyFile.map(file -> KeyFile.loadOrCreate(file, fresh)).orElse(fresh), keyFile.isEmpty());
    }

    /** A fingerprint in the form that this class gives, from one in either case. */
    public static String checkFingerprint(String text) {
        if (text.length() != 2 * FINGERPRINT_BYTES || !text.chars().allMatch(HexFormat::isHexDigit)) {
            throw new IllegalArgumentException("A fingerprint has " + 2 * FINGERPRINT_BYTES + " hex digits");
        }
        return text.toLowerCase(Locale.ROOT);
    }

    /** The first 128 bits of the SHA-256 of the public key, in hex. */
    public String fingerprint() {
        return fingerprint;
    }

    /** Whether the key is kept nowhere, and so ends with its client or server. */
    public boolean isThrowaway() {
        return throwaway;
    }

    void copyTo(DHState target) {
        target.copyFrom(keys);
    }

    static String fingerprintOf(DHState key) {
        byte[] publicKey = new byte[KEY_BYTES];
        key.getPublicKey(publicKey, 0);
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(publicKey), 0, FINGERPRINT_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}

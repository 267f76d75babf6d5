package dev.tactus.internal.secure;

import com.southernstorm.noise.protocol.DHState;
import com.southernstorm.noise.protocol.Noise;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Secrets of 32 bytes that follow from another secret and some labels, by HMAC-SHA-256, and tell nothing about it. */
public final class DerivedSecrets {
    private DerivedSecrets() {}

    /** The secret that follows from an identity's private key. */
    public static byte[] of(Identity identity, Object... labels) {
        byte[] privateKey = new byte[Identity.KEY_BYTES];
        try {
            DHState keys = Noise.createDH("25519");
            identity.copyTo(keys);
            keys.getPrivateKey(privateKey, 0);
            keys.destroy();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        return of(privateKey, labels);
    }

    /** The secret that follows from one that is not empty. */
    public static byte[] of(byte[] secret, Object... labels) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret, mac.getAlgorithm()));
            return mac.doFinal(Digests.ofValues(labels));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}

package dev.tactus.internal.secure;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;

/** Runs key exchanges in memory. */
public final class Handshakes {
    private Handshakes() {}

    /** The client's and the server's cipher of one exchange. */
    public static List<PacketCipher> ciphers() {
        return exchange(identity(1), identity(2)).stream()
                .map(KeyExchange::finish)
                .toList();
    }

    static Identity identity(int fill) {
        byte[] key = new byte[Identity.KEY_BYTES];
        Arrays.fill(key, (byte) fill);
        return new Identity(key);
    }

    static List<KeyExchange> exchange(Identity clientKey, Identity serverKey) {
        try {
            KeyExchange client = new KeyExchange(clientKey, true);
            KeyExchange server = new KeyExchange(serverKey, false);
            server.read(client.write());
            client.read(server.write());
            server.read(client.write());
            return List.of(client, server);
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }
}

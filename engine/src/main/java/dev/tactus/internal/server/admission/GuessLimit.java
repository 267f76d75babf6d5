package dev.tactus.internal.server.admission;

import dev.tactus.game.Reason;
import dev.tactus.internal.server.connection.Refusal;
import java.net.InetAddress;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Limits the wrong passwords and refused tokens of each address. Ask it again just before a guess is answered, and past
 * the limit withhold the answer whether the guess was right or wrong: guesses made in parallel then gain nothing, while a
 * crowd behind one address can still be checked in parallel.
 */
final class GuessLimit {
    static final Refusal EXCEEDED =
            new Refusal(Reason.RATE_LIMITED, "Too many failed logins came from your address. Try again in 10 seconds.");

    private static final int SPARE_KEYS = 4096;

    private final TokenBuckets wrong = new TokenBuckets(5, 10_000_000_000L);

    /** The keys that last proved the password. They reconnect though a neighbour has used up their address's guesses. */
    private final Set<String> insiders = new LinkedHashSet<>();

    private final int maxInsiders;

    GuessLimit(int maxClients) {
        maxInsiders = maxClients + SPARE_KEYS;
    }

    boolean allows(InetAddress address, long nowNs) {
        return wrong.allows(TokenBuckets.keyOf(address), nowNs);
    }

    boolean allowsPassword(InetAddress address, String fingerprint, long nowNs) {
        return insiders.contains(fingerprint) || allows(address, nowNs);
    }

    void onWrong(InetAddress address, long nowNs) {
        wrong.take(TokenBuckets.keyOf(address), nowNs);
    }

    /** A key that gets it wrong loses its exemption, or a stolen one could guess without limit. */
    void onWrongPassword(InetAddress address, String fingerprint, long nowNs) {
        insiders.remove(fingerprint);
        onWrong(address, nowNs);
    }

    void onRightPassword(String fingerprint) {
        insiders.remove(fingerprint);
        insiders.add(fingerprint);
        if (insiders.size() > maxInsiders) {
            insiders.remove(insiders.iterator().next());
        }
    }
}

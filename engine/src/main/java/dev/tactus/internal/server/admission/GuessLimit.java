package dev.tactus.internal.server.admission;

import dev.tactus.game.Reason;
import dev.tactus.internal.server.connection.Refusal;
import java.net.InetAddress;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.ObjLongConsumer;

/**
 * Limits the wrong passwords and refused tokens of each address. Callers check it before a guess is tested, and again
 * before it is answered. Past the limit they refuse the client, whether the guess was right or wrong. So parallel
 * guesses gain nothing, and many players behind one address can still log in at once.
 */
public final class GuessLimit {
    static final Refusal EXCEEDED =
            new Refusal(Reason.RATE_LIMITED, "Too many failed logins came from your address. Try again in 10 seconds.");

    private static final int SPARE_KEYS = 4096;

    private final TokenBuckets wrong = new TokenBuckets(5, 10_000_000_000L);

    /**
     * The keys that last proved the password. They may reconnect even if somebody else at their address has used up its
     * guesses.
     */
    private final Set<String> insiders = new LinkedHashSet<>();

    private final int maxInsiders;

    private final ObjLongConsumer<String> onWrong;

    GuessLimit(int maxClients, ObjLongConsumer<String> onWrong) {
        this.onWrong = onWrong;
        maxInsiders = maxClients + SPARE_KEYS;
    }

    boolean allows(InetAddress address, long nowNs) {
        return wrong.allows(TokenBuckets.keyOf(address), nowNs);
    }

    boolean allowsPassword(InetAddress address, String fingerprint, long nowNs) {
        return insiders.contains(fingerprint) || allows(address, nowNs);
    }

    void onWrong(InetAddress address, long nowNs) {
        charge(TokenBuckets.keyOf(address), nowNs);
        onWrong.accept(TokenBuckets.keyOf(address), nowNs);
    }

    /** Counts a wrong guess, which may have been made at another server. */
    public void charge(String addressKey, long nowNs) {
        wrong.take(addressKey, nowNs);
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

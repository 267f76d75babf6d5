package dev.tactus.internal.client.game;

import dev.tactus.internal.client.shared.Subscription;
import dev.tactus.internal.client.shared.Welcome;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Remembers where a client's numbered inputs have gone. After a split a match has several histories, and the client may
 * pass between them in any order, with another seat and other input numbers in each.
 *
 * <p>A successor has none of the inputs of a tenure that it has not heard of, since a host holds those bundles back.
 *
 * <p>A base is the number before a player's first input.
 */
final class InputWhereabouts {
    private final Map<List<Long>, long[]> basesByTenures = new HashMap<>();

    /** The keys of the servers that have been sent inputs. */
    private final Set<String> servers = new HashSet<>();

    /** For the generation of each, the lowest tenure in which it was sent them. */
    private final Map<Long, Long> firstTenures = new HashMap<>();

    /** The inputs have had these bases in the seats of a welcome. */
    void onNumbered(Welcome welcome, long[] bases) {
        basesByTenures.put(tenuresOf(welcome), bases);
    }

    /** A server has been sent the inputs. */
    void onSent(Subscription to) {
        servers.add(to.serverKey());
        firstTenures.merge(to.welcome().generation(), Collections.min(tenuresOf(to.welcome())), Math::min);
    }

    /** The bases at a server of the same match. Empty if it may have some of the inputs, but has forgotten their seat. */
    Optional<long[]> basesAt(Subscription next) {
        Welcome welcome = next.welcome();
        // A player's key does not tell their servers apart, but the generation does.
        boolean wasSent = welcome.forks().isEmpty()
                ? servers.contains(next.serverKey())
                : firstTenures.containsKey(welcome.generation());
        boolean mayHaveSome = wasSent
                || welcome.forks().stream()
                        .anyMatch(
                                fork -> fork.tenures() >= firstTenures.getOrDefault(fork.generation(), Long.MAX_VALUE));
        return Optional.ofNullable(basesByTenures.get(tenuresOf(welcome)))
                .or(() -> mayHaveSome ? Optional.empty() : Optional.of(welcome.lastInputs()));
    }

    /** The inputs so far will never be sent again. */
    void clear() {
        basesByTenures.clear();
        servers.clear();
        firstTenures.clear();
    }

    private static List<Long> tenuresOf(Welcome welcome) {
        return welcome.seats().stream().map(Welcome.Grant::tenure).toList();
    }
}

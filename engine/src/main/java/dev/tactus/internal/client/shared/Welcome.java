package dev.tactus.internal.client.shared;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.internal.codec.Flag;
import dev.tactus.internal.codec.WelcomeDecoder;
import dev.tactus.internal.wire.Fork;
import dev.tactus.internal.wire.MatchTerms;
import dev.tactus.match.Client;
import java.util.ArrayList;
import java.util.List;

/**
 * The server's admission of this client to a match.
 *
 * @param seats those of its local players in order, and none for a spectator
 * @param generation rises when another server takes the room over
 * @param sinceTick the last tick of the server before
 * @param forks the hosts that a player's server has its match from, newest first
 */
public record Welcome(
        List<Grant> seats, boolean waiting, long generation, long sinceTick, List<Fork> forks, MatchTerms terms) {
    /** One player's seat, and the number of the last input that the server took from it. */
    public record Grant(int player, long tenure, long lastInput) {}

    private static final long MAX_INPUT = 1L << 62;

    /** Reads a welcome for a client with so many players. */
    public static Welcome decode(WelcomeDecoder in, int players) {
        List<Grant> seats = new ArrayList<>();
        if (in.player() != -1) {
            seats.add(new Grant(in.player(), in.tenure(), in.lastInput()));
        }
        WelcomeDecoder.OthersDecoder others = in.others();
        require(
                seats.size() == Math.min(1, players) && seats.size() + others.count() == players,
                "a seat out of range");
        for (WelcomeDecoder.OthersDecoder other : others) {
            seats.add(new Grant(other.player(), other.tenure(), other.lastInput()));
        }
        List<Fork> forks = new ArrayList<>();
        for (WelcomeDecoder.ForksDecoder fork : in.forks()) {
            require(forks.size() < Fork.MAX_LISTED, "too many earlier hosts");
            forks.add(new Fork(fork.generation(), fork.tenures()));
        }
        Welcome welcome = new Welcome(
                List.copyOf(seats),
                in.waiting() == Flag.YES,
                in.generation(),
                in.sinceTick(),
                List.copyOf(forks),
                MatchTerms.decode(in));
        for (int local = 0; local < players; local++) {
            Grant seat = seats.get(local);
            require(
                    seat.player >= 0 && seat.player < welcome.terms.maxSeats() && welcome.localOf(seat.player) == local,
                    "a seat out of range");
            require(seat.lastInput >= 0 && seat.lastInput < MAX_INPUT, "an input number out of range");
        }
        return welcome;
    }

    /**
     * Whether a server with the same key, which gave the other welcome, is another host all the same. A player keeps one key
     * for each time that they take the match over. The servers of a cluster share theirs too, but count as one host.
     */
    public boolean isOtherTermThan(Welcome other) {
        return generation != other.generation && !(forks.isEmpty() && other.forks.isEmpty());
    }

    /** The index of a local player, or {@link Client#NO_PLAYER} for a spectator. */
    public int player(int local) {
        return seats.isEmpty() ? Client.NO_PLAYER : seats.get(local).player;
    }

    /** The number of the last input that the server took from each local player. */
    public long[] lastInputs() {
        return seats.stream().mapToLong(Grant::lastInput).toArray();
    }

    /** Which of the client's players has this index, or -1. */
    public int localOf(int player) {
        for (int local = 0; local < seats.size(); local++) {
            if (seats.get(local).player == player) {
                return local;
            }
        }
        return -1;
    }

    /** Whether the input numbers of an earlier welcome still hold. */
    public boolean continues(Welcome earlier) {
        boolean same = terms.epoch() == earlier.terms.epoch();
        for (int local = 0; local < seats.size(); local++) {
            same &= player(local) == earlier.player(local)
                    && seats.get(local).tenure == earlier.seats.get(local).tenure;
        }
        return same;
    }
}

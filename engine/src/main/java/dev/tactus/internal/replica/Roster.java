package dev.tactus.internal.replica;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.internal.wire.Texts;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The seats as every peer knows them from the bundles. Each field has an array of its own, so that a crowded bundle
 * touches few cache lines.
 */
public final class Roster {
    private static final DirectBuffer NOTHING = new UnsafeBuffer(new byte[0]);

    /** Empty for a seat that is not remembered. */
    private final String[] names;

    private final boolean[] inMatch;
    private final boolean[] disconnected;
    private final long[] lastInputs;
    private final long[] lastRefusals;
    private final short[] heldLengths;
    private final byte[] heldBytes;
    private final @Nullable UnsafeBuffer[] heldViews;
    private final int[] present;
    private int presentCount;
    private int knownCount;

    /** No seat from here on has been used. */
    private int used;

    Roster(int maxSeats) {
        names = new String[maxSeats];
        Arrays.fill(names, "");
        inMatch = new boolean[maxSeats];
        disconnected = new boolean[maxSeats];
        lastInputs = new long[maxSeats];
        lastRefusals = new long[maxSeats];
        heldLengths = new short[maxSeats];
        heldBytes = new byte[maxSeats * Limits.HELD_BYTES];
        heldViews = new UnsafeBuffer[maxSeats];
        present = new int[maxSeats];
    }

    /** Whether a player is in the match. */
    public boolean isPresent(int player) {
        return isSeat(player) && inMatch[player];
    }

    /** Whether a player is in the match, and their link is up. */
    public boolean isConnected(int player) {
        return isPresent(player) && !disconnected[player];
    }

    /** What a player holds, until the next bundle. */
    public DirectBuffer held(int player) {
        if (!isSeat(player) || heldLengths[player] == 0) {
            return NOTHING;
        }
        UnsafeBuffer view = heldViews[player];
        if (view == null) {
            view = new UnsafeBuffer(heldBytes, 0, 0);
            heldViews[player] = view;
        }
        if (view.capacity() != heldLengths[player]) {
            view.wrap(heldBytes, player * Limits.HELD_BYTES, heldLengths[player]);
        }
        return view;
    }

    /** The number of a player's last input in a bundle, or 0. */
    public long lastInput(int player) {
        return isSeat(player) ? lastInputs[player] : 0;
    }

    /** The number of a player's last refused input, or 0. */
    public long lastRefused(int player) {
        return isSeat(player) ? lastRefusals[player] : 0;
    }

    /** Whether a seat is remembered, present or not. */
    public boolean isKnown(int player) {
        return !name(player).isEmpty();
    }

    /** The name in a remembered seat, and otherwise the empty string. */
    public String name(int player) {
        return isSeat(player) ? names[player] : "";
    }

    /** How many players are in the match. */
    public int presentCount() {
        return presentCount;
    }

    /** One of those players, in ascending order. */
    public int presentAt(int index) {
        return present[index];
    }

    void join(int player, String name, long lastInput) {
        seat(player, name, lastInput);
        inMatch[player] = true;
        listPresent();
    }

    void leave(int player) {
        clear(player);
        inMatch[player] = false;
        disconnected[player] = false;
        listPresent();
    }

    void setConnected(int player, boolean connected) {
        requirePresent(player);
        disconnected[player] = !connected;
    }

    void forget(int player) {
        require(isKnown(player) && !isPresent(player), "a seat forgotten that is not absent");
        names[player] = "";
        lastInputs[player] = 0;
        lastRefusals[player] = 0;
        heldLengths[player] = 0;
        knownCount--;
    }

    void hold(int player, DirectBuffer payload) {
        require(payload.capacity() <= Limits.HELD_BYTES, "a held input that is too long");
        requirePresent(player);
        payload.getBytes(0, heldBytes, player * Limits.HELD_BYTES, payload.capacity());
        heldLengths[player] = (short) payload.capacity();
    }

    void clear(int player) {
        hold(player, NOTHING);
    }

    /** Uses up a player's next input number, and returns it. */
    long number(int player, boolean refused) {
        requirePresent(player);
        long number = ++lastInputs[player];
        if (refused) {
            lastRefusals[player] = number;
        }
        return number;
    }

    void copyFrom(Roster other) {
        int seats = Math.max(used, other.used);
        System.arraycopy(other.names, 0, names, 0, seats);
        System.arraycopy(other.inMatch, 0, inMatch, 0, seats);
        System.arraycopy(other.disconnected, 0, disconnected, 0, seats);
        System.arraycopy(other.lastInputs, 0, lastInputs, 0, seats);
        System.arraycopy(other.lastRefusals, 0, lastRefusals, 0, seats);
        System.arraycopy(other.heldLengths, 0, heldLengths, 0, seats);
        System.arraycopy(other.heldBytes, 0, heldBytes, 0, seats * Limits.HELD_BYTES);
        System.arraycopy(other.present, 0, present, 0, other.presentCount);
        presentCount = other.presentCount;
        knownCount = other.knownCount;
        used = other.used;
    }

    void save(StateWriter out) {
        out.putInt("seatCount", knownCount);
        for (int player = 0; player < used; player++) {
            if (isKnown(player)) {
                out.putInt("seat", player);
                out.begin("seats", player);
                out.putString("name", names[player]);
                out.putLong("lastInput", lastInputs[player]);
                out.putLong("lastRefused", lastRefusals[player]);
                // A field of its own for the link would change the bytes and the hash of every stored state.
                out.putInt("heldLength", disconnected[player] ? ~heldLengths[player] : heldLengths[player]);
                out.putBytes("held", heldBytes, player * Limits.HELD_BYTES, heldLengths[player]);
                out.putBoolean("present", inMatch[player]);
                out.end();
            }
        }
    }

    /** Fills a roster that is empty. */
    void load(StateReader in) {
        int count = in.getInt("seatCount");
        require(count >= 0 && count <= names.length, "too many seats");
        for (int i = 0; i < count; i++) {
            int player = in.getInt("seat");
            in.begin("seats", player);
            seat(player, in.getString("name"), in.getLong("lastInput"));
            lastRefusals[player] = in.getLong("lastRefused");
            int stored = in.getInt("heldLength");
            disconnected[player] = stored < 0;
            int length = stored < 0 ? ~stored : stored;
            require(length <= Limits.HELD_BYTES, "a held input that is too long");
            in.getBytes("held", heldBytes, player * Limits.HELD_BYTES, length);
            heldLengths[player] = (short) length;
            inMatch[player] = in.getBoolean("present");
            require(inMatch[player] || !disconnected[player], "a link of a player who is not present");
            in.end();
        }
        listPresent();
    }

    private void seat(int player, String name, long lastInput) {
        require(isSeat(player) && !inMatch[player], "a join to a seat that is not free");
        require(!name.isEmpty() && name.length() <= Limits.NAME_BYTES && Texts.isPrintable(name), "a bad name");
        knownCount += isKnown(player) ? 0 : 1;
        used = Math.max(used, player + 1);
        names[player] = name;
        lastInputs[player] = lastInput;
    }

    private boolean isSeat(int player) {
        return player >= 0 && player < inMatch.length;
    }

    private void requirePresent(int player) {
        require(isPresent(player), "an event of a player who is not present");
    }

    private void listPresent() {
        presentCount = 0;
        for (int player = 0; player < used; player++) {
            if (inMatch[player]) {
                present[presentCount++] = player;
            }
        }
    }
}

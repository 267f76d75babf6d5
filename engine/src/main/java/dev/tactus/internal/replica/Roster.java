package dev.tactus.internal.replica;

import static dev.tactus.internal.wire.MalformedException.require;

import dev.tactus.game.Limits;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.internal.wire.MalformedException;
import dev.tactus.internal.wire.Texts;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The seats as every peer knows them from the bundles. */
public final class Roster {
    private static final DirectBuffer NOTHING = new UnsafeBuffer(new byte[0]);

    private static final class Entry {
        final byte[] heldBytes = new byte[Limits.HELD_BYTES];
        final UnsafeBuffer held = new UnsafeBuffer(heldBytes, 0, 0);
        String name = "";
        boolean present;
        long lastInput;
        long lastRefused;

        void copyFrom(Entry other) {
            System.arraycopy(other.heldBytes, 0, heldBytes, 0, other.held.capacity());
            held.wrap(heldBytes, 0, other.held.capacity());
            name = other.name;
            present = other.present;
            lastInput = other.lastInput;
            lastRefused = other.lastRefused;
        }
    }

    private final @Nullable Entry[] entries;
    private final int[] present;
    private int presentCount;
    private int knownCount;

    Roster(int maxSeats) {
        entries = new Entry[maxSeats];
        present = new int[maxSeats];
    }

    /** Whether a player is in the match. */
    public boolean isPresent(int player) {
        Entry entry = find(player);
        return entry != null && entry.present;
    }

    /** What a player holds. */
    public DirectBuffer held(int player) {
        Entry entry = find(player);
        return entry == null ? NOTHING : entry.held;
    }

    /** The number of a player's last input in a bundle, or 0. */
    public long lastInput(int player) {
        Entry entry = find(player);
        return entry == null ? 0 : entry.lastInput;
    }

    /** The number of a player's last refused input, or 0. */
    public long lastRefused(int player) {
        Entry entry = find(player);
        return entry == null ? 0 : entry.lastRefused;
    }

    /** Whether a seat is remembered, present or not. */
    public boolean isKnown(int player) {
        return find(player) != null;
    }

    /** The name of a remembered player, or the empty string. */
    public String name(int player) {
        Entry entry = find(player);
        return entry == null ? "" : entry.name;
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
        require(player >= 0 && player < entries.length && !isPresent(player), "a join to a seat that is not free");
        require(!name.isEmpty() && name.length() <= Limits.NAME_BYTES && Texts.isPrintable(name), "a bad name");
        Entry entry = entries[player];
        if (entry == null) {
            entry = new Entry();
            entries[player] = entry;
            knownCount++;
        }
        entry.name = name;
        entry.lastInput = lastInput;
        entry.present = true;
        listPresent();
    }

    void leave(int player) {
        clear(player);
        present(player).present = false;
        listPresent();
    }

    void forget(int player) {
        require(find(player) != null && !isPresent(player), "a seat forgotten that is not absent");
        entries[player] = null;
        knownCount--;
    }

    void hold(int player, DirectBuffer payload) {
        require(payload.capacity() <= Limits.HELD_BYTES, "a held input that is too long");
        Entry entry = present(player);
        payload.getBytes(0, entry.heldBytes, 0, payload.capacity());
        entry.held.wrap(entry.heldBytes, 0, payload.capacity());
    }

    void clear(int player) {
        hold(player, NOTHING);
    }

    /** Uses up a player's next input number, and returns it. */
    long number(int player, boolean refused) {
        Entry entry = present(player);
        entry.lastInput++;
        if (refused) {
            entry.lastRefused = entry.lastInput;
        }
        return entry.lastInput;
    }

    void copyFrom(Roster other) {
        for (int player = 0; player < entries.length; player++) {
            Entry from = other.entries[player];
            Entry to = from == null ? null : Objects.requireNonNullElseGet(entries[player], Entry::new);
            entries[player] = to;
            if (from != null && to != null) {
                to.copyFrom(from);
            }
        }
        System.arraycopy(other.present, 0, present, 0, other.presentCount);
        presentCount = other.presentCount;
        knownCount = other.knownCount;
    }

    void save(StateWriter out) {
        out.putInt("seatCount", knownCount);
        for (int player = 0; player < entries.length; player++) {
            Entry entry = entries[player];
            if (entry != null) {
                out.putInt("seat", player);
                out.begin("seats", player);
                out.putString("name", entry.name);
                out.putLong("lastInput", entry.lastInput);
                out.putLong("lastRefused", entry.lastRefused);
                out.putInt("heldLength", entry.held.capacity());
                out.putBytes("held", entry.heldBytes, 0, entry.held.capacity());
                out.putBoolean("present", entry.present);
                out.end();
            }
        }
    }

    /** Fills a roster that is empty. */
    void load(StateReader in) {
        int count = in.getInt("seatCount");
        require(count >= 0 && count <= entries.length, "too many seats");
        for (int i = 0; i < count; i++) {
            int player = in.getInt("seat");
            in.begin("seats", player);
            join(player, in.getString("name"), in.getLong("lastInput"));
            Entry entry = present(player);
            entry.lastRefused = in.getLong("lastRefused");
            int length = in.getInt("heldLength");
            require(length >= 0 && length <= Limits.HELD_BYTES, "a held input that is too long");
            in.getBytes("held", entry.heldBytes, 0, length);
            entry.held.wrap(entry.heldBytes, 0, length);
            entry.present = in.getBoolean("present");
            in.end();
        }
        listPresent();
    }

    private @Nullable Entry find(int player) {
        return player >= 0 && player < entries.length ? entries[player] : null;
    }

    private Entry present(int player) {
        Entry entry = find(player);
        if (entry == null || !entry.present) {
            throw new MalformedException("an event of a player who is not present");
        }
        return entry;
    }

    private void listPresent() {
        presentCount = 0;
        for (int player = 0; player < entries.length; player++) {
            if (isPresent(player)) {
                present[presentCount++] = player;
            }
        }
    }
}

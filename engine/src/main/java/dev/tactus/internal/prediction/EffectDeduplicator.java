package dev.tactus.internal.prediction;

import dev.tactus.game.Limits;
import dev.tactus.internal.replica.Replica;
import java.util.ArrayList;
import java.util.List;

/**
 * Announces each effect once, however often its tick is stepped. It remembers the effects that were announced from a
 * prediction. When a later prediction or the confirmed tick emits an equal effect, that one is not announced. Ticks are not
 * compared, since a correction often moves an effect by a tick or two.
 */
public final class EffectDeduplicator {
    /** Takes the effects. */
    public interface Listener {
        /** An effect is announced. */
        void onEffect(Object effect, long tick);
    }

    private static final Object NONE = new Object();

    private static final class Entry {
        Object effect = NONE;
        int hash;
        long tick;

        /** Whether the current prediction has emitted it. */
        boolean claimed;

        boolean announced;
    }

    /** Oldest first. Those from the size on are kept for reuse. */
    private final List<Entry> entries = new ArrayList<>();

    private final Listener listener;
    private int size;

    /** A deduplicator that remembers nothing yet. */
    public EffectDeduplicator(Listener listener) {
        this.listener = listener;
    }

    /** The prediction starts again from the confirmed state. */
    void onRollback() {
        for (int i = 0; i < size; i++) {
            entries.get(i).claimed = false;
        }
    }

    /** Notes what a predicted tick emitted, for {@link #announce}. */
    void onPredicted(Replica<?> replica) {
        List<Object> effects = replica.effects();
        for (int i = 0; i < effects.size(); i++) {
            if (replica.isAtOnce(i)) {
                claim(effects.get(i), replica.state().tick());
            }
        }
    }

    /** Announces what has been predicted for the first time. */
    public void announce() {
        for (int i = 0; i < size; i++) {
            Entry entry = entries.get(i);
            if (!entry.announced) {
                entry.announced = true;
                listener.onEffect(entry.effect, entry.tick);
            }
        }
    }

    /** Announces what a confirmed tick emitted, unless a prediction has. */
    public void onConfirmed(Replica<?> replica) {
        List<Object> effects = replica.effects();
        for (int i = 0; i < effects.size(); i++) {
            int index = size > 0 && replica.isAtOnce(i) ? find(effects.get(i), true) : -1;
            if (index >= 0) {
                remove(index);
            } else {
                listener.onEffect(effects.get(i), replica.state().tick());
            }
        }
    }

    /** Forgets the effects that were last predicted for a tick before this one. */
    public void forgetBefore(long tick) {
        for (int i = size - 1; i >= 0; i--) {
            if (entries.get(i).tick < tick) {
                remove(i);
            }
        }
    }

    private void claim(Object effect, long tick) {
        int index = find(effect, false);
        if (index < 0) {
            if (size == Limits.PREDICTED_EFFECTS) {
                return;
            }
            if (size == entries.size()) {
                entries.add(new Entry());
            }
            index = size++;
            entries.get(index).announced = false;
        }
        Entry entry = entries.get(index);
        entry.effect = effect;
        entry.hash = effect.hashCode();
        entry.tick = tick;
        entry.claimed = true;
    }

    private int find(Object effect, boolean evenIfClaimed) {
        int hash = effect.hashCode();
        for (int i = 0; i < size; i++) {
            Entry entry = entries.get(i);
            if (entry.hash == hash && (evenIfClaimed || !entry.claimed) && entry.effect.equals(effect)) {
                return i;
            }
        }
        return -1;
    }

    private void remove(int index) {
        Entry entry = entries.remove(index);
        entry.effect = NONE;
        entries.add(entry);
        size--;
    }
}

package dev.tactus.internal.simnet;

/** Something that happens on a {@link Timeline}. It is set for at most one time, and can be set again and again. */
abstract class Alarm {
    static final int UNSET = -1;

    // The timeline's bookkeeping.
    long dueNs;
    long order;
    int slot = UNSET;

    static Alarm of(Runnable action) {
        return new Alarm() {
            @Override
            void ring() {
                action.run();
            }
        };
    }

    abstract void ring();

    final boolean isSet() {
        return slot != UNSET;
    }

    final boolean isBefore(Alarm other) {
        return dueNs != other.dueNs ? dueNs < other.dueNs : order < other.order;
    }
}

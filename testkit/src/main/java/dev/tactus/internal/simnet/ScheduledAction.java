package dev.tactus.internal.simnet;

/** Something that happens on a {@link VirtualScheduler}. It is set for at most one time, and can be set again and again. */
abstract class ScheduledAction {
    static final int UNSET = -1;

    // The timeline's bookkeeping.
    long dueNs;
    long order;
    int slot = UNSET;

    static ScheduledAction of(Runnable action) {
        return new ScheduledAction() {
            @Override
            void fire() {
                action.run();
            }
        };
    }

    abstract void fire();

    final boolean isScheduled() {
        return slot != UNSET;
    }

    final boolean isBefore(ScheduledAction other) {
        return dueNs != other.dueNs ? dueNs < other.dueNs : order < other.order;
    }
}

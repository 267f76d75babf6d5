package dev.tactus.internal.simnet;

/**
 * Work that a {@link VirtualScheduler} runs at a given time. It is scheduled for at most one time, and can be scheduled
 * again, so that a repeating timer allocates nothing.
 */
abstract class ScheduledAction {
    // Only VirtualScheduler writes these.
    long dueNs;
    long order;
    boolean scheduled;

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
        return scheduled;
    }
}

package dev.tactus.game;

/**
 * A simulation that copies itself faster than a save and a load would. Each rollback begins with a copy of the
 * confirmed state, so a large world gains from this. A small one need not bother, and a generated {@link State} has
 * such a copy already.
 *
 * @param <S> the class that implements this
 */
public interface Copyable<S extends Simulation> extends Simulation {
    /**
     * Makes this state equal to another of the same match, as {@link #load} would. It must leave the other as it is,
     * and share nothing with it that a step changes. It is called, and fails, as the other methods of a
     * {@link Simulation}.
     */
    void copyFrom(S other);
}

package dev.tactus.game;

/**
 * A simulation whose {@link #load} cannot bring back all that affects a step, such as the order of the contacts inside
 * a physics library. Every peer then loads its own save at the same ticks, so that all lose the same hidden state. A
 * late joiner, a repair, a save and a replay go on from the last of those loads, and step the ticks since.
 *
 * <p>Two rules remain. {@link #step} must be deterministic. And {@link #load} must give the same state, hidden part
 * included, whatever the simulation held before: build the library's world anew, and reuse none of its objects.
 *
 * <p>Peers also reload early once the inputs since the last reload take 1 MiB. A snapshot or a save holds the state
 * twice, and each peer keeps one more copy. A save that is opened under another version, other rules or more seats goes
 * on from its saved fields, as if it had reloaded there. The determinism check lets loads between reloads drift, but
 * they must not throw.
 */
public interface Inexact extends Simulation {
    /** The longest {@link #reloadInterval}. */
    int MAX_RELOAD_INTERVAL = 10_000;

    /**
     * The ticks from one load to the next, from 1 to {@link #MAX_RELOAD_INTERVAL}. A longer interval disturbs the game
     * less often, and a joiner has up to that many ticks to step at once. It is asked once, after {@link Game#create},
     * and is one of the game's rules.
     */
    default int reloadInterval() {
        return 60;
    }
}

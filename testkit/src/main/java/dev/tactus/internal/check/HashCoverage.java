package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.state.Fields;
import dev.tactus.internal.wire.Texts;
import dev.tactus.testing.Problem;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds a saved field that a game's own hash does not cover. When a field changes for the first time, the state is
 * loaded with that one change undone, and must then hash differently.
 *
 * @param <S> the game's state
 */
final class HashCoverage<S extends Simulation> {
    private final ReplicaStates states = new ReplicaStates();
    private final Set<String> covered = new HashSet<>();
    private final Game<S> game;
    private final CheckPlan plan;
    private final long seed;
    private List<Fields.Field> before = List.of();

    HashCoverage(Game<S> game, CheckPlan plan, long seed) {
        this.game = game;
        this.plan = plan;
        this.seed = seed;
    }

    /**
     * Tests each field that has changed for the first time since the last call, and reports one that the hash misses.
     */
    Optional<Finding> findGap(Replica<S> original) {
        S simulation = original.simulation();
        Fields fields = ReplicaStates.fields(simulation::save);
        List<Fields.Field> earlier = before;
        before = fields.list();
        if (!fields.isWhole() || !haveOneLayout(earlier, before)) {
            return Optional.empty();
        }
        for (int i = 0; i < before.size(); i++) {
            Fields.Field old = earlier.get(i);
            // Test one element for the whole array: players[2].x stands for every player's x.
            if (!Objects.deepEquals(old.value(), before.get(i).value())
                    && covered.add(old.path().replaceAll("\\[-?\\d+]", "[]"))) {
                List<Fields.Field> mixed = new ArrayList<>(before);
                mixed.set(i, old);
                if (hashesAlike(mixed, simulation)) {
                    return Optional.of(new Finding(
                            Problem.Kind.HASH,
                            seed,
                            original.state().tick() - plan.firstTick(),
                            Texts.message(old.path()),
                            "hash() is the same for two states that differ in this field, so a desync there would go"
                                    + " unnoticed. Cover it, and make load() compute any digest afresh."));
                }
            }
        }
        return Optional.empty();
    }

    private boolean hashesAlike(List<Fields.Field> mixed, S simulation) {
        S other = plan.begin(game, seed).simulation();
        long saved = states.digest(simulation::save);
        long hashed = states.digest(simulation::hash);
        try {
            ReplicaStates.load(other, states.save(out -> mixed.forEach(field -> field.writeTo(out))), game.version());
            return states.digest(other::save) != saved && states.digest(other::hash) == hashed;
        } catch (RuntimeException | AssertionError e) {
            // No match can reach this state, so the game is free to refuse it.
            return false;
        }
    }

    private static boolean haveOneLayout(List<Fields.Field> one, List<Fields.Field> other) {
        return one.size() == other.size()
                && IntStream.range(0, one.size())
                        .allMatch(i -> one.get(i).path().equals(other.get(i).path())
                                && length(one.get(i)) == length(other.get(i)));
    }

    private static int length(Fields.Field field) {
        return field.value().getClass().isArray() ? Array.getLength(field.value()) : -1;
    }
}

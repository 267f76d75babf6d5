package dev.tactus.internal.check;

import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.check.FieldDigests.Digest;
import dev.tactus.internal.replica.Replica;
import dev.tactus.internal.wire.Texts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds which saved fields the check's inputs move. Beside each match it plays a control match, with the same joins,
 * leaves and pauses but no inputs. A field counts as moved if it differs from the control's, so a tick counter or a
 * timer does not.
 *
 * @param <S> the game's state
 */
final class InputCoverage<S extends Simulation> {
    /**
     * Inputs should reach this many distinct states. It is more than the 16 of a lobby where four players toggle a
     * flag.
     */
    private static final int ENOUGH_STATES = 24;

    /** A short check needs fewer distinct states: one for this many inputs. */
    private static final int INPUTS_PER_STATE = 25;

    /** A map or a rule is constant in any match, so this many such fields are allowed for each one that moves. */
    private static final int CONSTANTS_PER_MOVED_FIELD = 4;

    private static final int REMEMBERED_TICKS = 2400;
    private static final int SHOWN_FIELDS = 8;

    private static final String SAMPLE_MORE =
            " Make Game.sampleInput and Game.sampleJoinData give what leaves a lobby and plays the game, or give"
                    + " the check more ticks, more players, parameters that start in play, or the inputs of a replay.";

    private record MatchTick(long seed, long tick) {}

    private final FieldDigests digests = new FieldDigests();
    private final Set<String> all = new LinkedHashSet<>();
    private final Set<String> changed = new HashSet<>();
    private final Set<String> moved = new HashSet<>();
    private final Set<String> filled = new HashSet<>();
    private final Set<Map<String, Digest>> states = new HashSet<>();
    private final Map<MatchTick, Map<String, Digest>> remembered = new HashMap<>();
    private final Game<S> game;
    private final CheckPlan plan;
    private Map<String, Digest> before = Map.of();
    private @Nullable Replica<S> control;
    private long seed;

    InputCoverage(Game<S> game, CheckPlan plan) {
        this.game = game;
        this.plan = plan;
    }

    /** Starts a match, from its state before the first tick. */
    void begin(long matchSeed, S state) {
        seed = matchSeed;
        control = plan.begin(game, seed);
        before = recordFields(state, 0);
    }

    /** Takes the state after a tick of the match, and that tick's bundle without its inputs. */
    void step(S state, long tick, byte[] withoutInputs) {
        Replica<S> idle = Objects.requireNonNull(control);
        if (!idle.state().isFinished()) {
            ReplicaStates.step(idle, withoutInputs);
        }
        Map<String, Digest> now = recordFields(state, tick);
        Map<String, Digest> withoutPlay = digests.of(idle.simulation());
        all.addAll(withoutPlay.keySet());
        differences(before, now).forEach(changed::add);
        Map<String, Digest> reached = new HashMap<>();
        differences(withoutPlay, now).forEach(name -> reached.put(name, now.get(name)));
        moved.addAll(reached.keySet());
        if (states.size() < ENOUGH_STATES) {
            states.add(reached);
        }
        before = now;
    }

    List<String> movedFields() {
        return fields(moved::contains);
    }

    List<String> unchangedFields() {
        return fields(this::isUnchanged);
    }

    /** The first field in which a state differs from the checked match's, or the empty string if that is not known. */
    String firstDifference(long matchSeed, long tick, S state) {
        Map<String, Digest> expected = remembered.get(new MatchTick(matchSeed, tick));
        return expected == null
                ? ""
                : differences(expected, digests.of(state))
                        .findFirst()
                        .map(Texts::message)
                        .orElse("");
    }

    /** What to tell the developer if the inputs hardly moved the game. */
    Optional<String> warning(long inputs) {
        List<String> unchanged = unchangedFields();
        long blank = all.stream()
                .filter(name -> isUnchanged(name) && !filled.contains(name))
                .count();
        boolean fewStates = states.size() < Math.min(ENOUGH_STATES, inputs / INPUTS_PER_STATE);
        boolean fewFields = blank > moved.size() || unchanged.size() > CONSTANTS_PER_MOVED_FIELD * moved.size();
        if (!moved.isEmpty() && !fewFields && !(fewStates && !unchanged.isEmpty())) {
            return Optional.empty();
        }
        String reach = moved.isEmpty()
                ? "changed none of its saved fields"
                : "changed only " + list(movedFields()) + (fewStates ? ", among " + states.size() + " states" : "");
        return Optional.of("The inputs hardly moved the game, so little of it was checked: they " + reach + "."
                + (unchanged.isEmpty() ? "" : " Never changed: " + list(unchanged) + ".")
                + (plan.replay() == null ? SAMPLE_MORE : " Take the inputs from a replay with more play in it."));
    }

    private Map<String, Digest> recordFields(S state, long tick) {
        Map<String, Digest> fields = digests.of(state);
        all.addAll(fields.keySet());
        fields.forEach((name, digest) -> {
            if (!digest.isBlank()) {
                filled.add(name);
            }
        });
        if (remembered.size() < REMEMBERED_TICKS) {
            remembered.put(new MatchTick(seed, tick), fields);
        }
        return fields;
    }

    private boolean isUnchanged(String name) {
        return !changed.contains(name) && !moved.contains(name);
    }

    private List<String> fields(Predicate<String> wanted) {
        return all.stream().filter(wanted).map(Texts::message).toList();
    }

    private static Stream<String> differences(Map<String, Digest> one, Map<String, Digest> other) {
        return Stream.concat(one.keySet().stream(), other.keySet().stream())
                .filter(name -> !Objects.equals(one.get(name), other.get(name)));
    }

    private static String list(List<String> names) {
        String more = names.size() > SHOWN_FIELDS ? " and " + (names.size() - SHOWN_FIELDS) + " more" : "";
        return names.stream().limit(SHOWN_FIELDS).collect(Collectors.joining(", ")) + more;
    }
}

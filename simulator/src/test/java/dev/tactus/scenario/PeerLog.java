package dev.tactus.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tactus.game.Event;
import dev.tactus.game.Reason;
import dev.tactus.game.Tick;
import dev.tactus.match.ClientListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What one peer's game has seen. */
final class PeerLog {
    /** One event. Equal on every peer. */
    record Seen(
            long tick,
            Event.Kind kind,
            int player,
            String text,
            long timeNs,
            @Nullable Reason reason) {}

    /** A tick of one match. */
    record MatchTick(long seed, String parameters, long tick) {}

    final List<Seen> events = new ArrayList<>();
    final Map<MatchTick, Long> hashes = new HashMap<>();
    final List<Object> effects = new ArrayList<>();
    final List<String> results = new ArrayList<>();
    final List<Long> desyncs = new ArrayList<>();

    /** The network's time at which each tick was stepped, in the order of stepping. */
    final Map<Long, Long> steppedNs = new LinkedHashMap<>();

    /** The network's time at which each command was stepped. */
    final Map<String, Long> appliedNs = new HashMap<>();

    /** What each present player holds now, by name. */
    final Map<String, String> held = new HashMap<>();

    private final LongSupplier clock;
    private long seed;
    private String parameters = "";

    PeerLog(LongSupplier clock) {
        this.clock = clock;
    }

    long nowNs() {
        return clock.getAsLong();
    }

    void onTick(TextWorld state, Tick tick) {
        seed = state.seed;
        parameters = state.parameters;
        steppedNs.put(tick.number(), clock.getAsLong());
        for (Event event : tick.events()) {
            Reason reason = event.kind() == Event.Kind.LEFT ? event.reason() : null;
            String text = TextWorld.text(event.payload());
            events.add(new Seen(tick.number(), event.kind(), event.player(), text, event.timeNs(), reason));
            if (event.kind() == Event.Kind.COMMAND) {
                appliedNs.put(text, clock.getAsLong());
            }
        }
        held.clear();
        for (int i = 0; i < tick.playerCount(); i++) {
            held.put(tick.name(tick.player(i)), TextWorld.text(tick.held(tick.player(i))));
        }
    }

    void onHash(long tick, long hash) {
        hashes.put(new MatchTick(seed, parameters, tick), hash);
    }

    /** A listener that records a replay's callbacks in this log. */
    ClientListener<TextWorld> listener() {
        return new ClientListener<>() {
            @Override
            public void onTick(TextWorld state, Tick tick) {
                PeerLog.this.onTick(state, tick);
            }

            @Override
            public void onEffect(Object effect, long tick) {
                effects.add(effect);
            }

            @Override
            public void onHash(long tick, long hash) {
                PeerLog.this.onHash(tick, hash);
            }

            @Override
            public void onDesync(long tick) {
                desyncs.add(tick);
            }

            @Override
            public void onEnd(byte[] result) {
                results.add(new String(result, UTF_8));
            }
        };
    }

    /** The hash of a tick of the latest match. */
    long hashAt(long tick) {
        return Objects.requireNonNull(hashes.get(new MatchTick(seed, parameters, tick)), "no hash of tick " + tick);
    }

    List<Seen> of(Event.Kind kind) {
        return events.stream().filter(event -> event.kind() == kind).toList();
    }

    List<String> texts(Event.Kind kind) {
        return of(kind).stream().map(Seen::text).toList();
    }

    List<String> commands() {
        return texts(Event.Kind.COMMAND);
    }

    Seen command(String text) {
        return of(Event.Kind.COMMAND).get(commands().indexOf(text));
    }
}

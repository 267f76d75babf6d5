package dev.tactus.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tactus.game.Event;
import dev.tactus.game.Game;
import dev.tactus.game.Limits;
import dev.tactus.game.Setup;
import dev.tactus.game.Simulation;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import dev.tactus.game.Tick;
import java.io.IOException;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.agrona.LangUtil;

/**
 * The game of the scenario tests. Its inputs are text, and it hashes every event into one number. Some commands are
 * special:
 *
 * <ul>
 * <li>"ring..." emits an effect
 * <li>"hit..." emits an effect through {@code emitAtOnce}
 * <li>"win..." ends the match
 * <li>"forbidden" is refused
 * </ul>
 */
final class TextWorld implements Simulation {
    final long seed;
    final String parameters;
    long digest;

    private final Rules rules;
    private final byte[] terrain;

    private TextWorld(Rules rules, Setup setup) {
        this.rules = rules;
        seed = setup.seed();
        parameters = text(setup.parameters());
        digest = setup.random().nextLong();
        terrain = new byte[rules.terrainBytes];
        new SplittableRandom(seed).nextBytes(terrain);
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static String text(DirectBuffer buffer) {
        return buffer.getStringWithoutLengthUtf8(0, buffer.capacity());
    }

    @Override
    public void step(Tick tick) {
        rules.onStep.accept(tick);
        for (Event event : tick.events()) {
            String text = text(event.payload());
            digest = digest * 31 + (event.kind() + text).hashCode() + event.player() + event.timeNs();
            if (event.kind() == Event.Kind.COMMAND && text.startsWith("ring")) {
                tick.emit(text);
            } else if (event.kind() == Event.Kind.COMMAND && text.startsWith("hit")) {
                tick.emitAtOnce(text);
            } else if (event.kind() == Event.Kind.COMMAND && text.startsWith("win")) {
                tick.end(bytes(text));
            }
        }
        int place = tick.random().nextInt(terrain.length);
        digest = digest * 31 + terrain[place];
        terrain[place]++;
        rules.afterStep.accept(tick);
    }

    @Override
    public void save(StateWriter out) {
        rules.onSave.run();
        hash(out);
        out.putBytes("terrain", terrain, 0, terrain.length);
    }

    @Override
    public void load(StateReader in) {
        digest = in.getLong("digest");
        in.getBytes("terrain", terrain, 0, terrain.length);
    }

    @Override
    public void hash(StateWriter out) {
        out.putLong("digest", digest);
    }

    @Override
    public boolean sees(int viewer, int sender) {
        return rules.sees.test(viewer, sender);
    }

    /** One peer's copy of the game, which a test can make differ from the others. */
    static final class Rules implements Game<TextWorld> {
        String id = "world";
        int version = 1;
        long contentHash;
        int terrainBytes = 64;
        boolean checksJoins = true;
        Consumer<Tick> onStep = tick -> {};
        Consumer<Tick> afterStep = tick -> {};
        Runnable onSave = () -> {};
        int maxLocalPlayers = Limits.LOCAL_PLAYERS;
        Consumer<Setup> onCreate = setup -> {};
        BiPredicate<Integer, Integer> sees = (viewer, sender) -> true;

        static Rules withTerrain(int bytes) {
            Rules rules = new Rules();
            rules.terrainBytes = bytes;
            return rules;
        }

        @Override
        public String id() {
            return id;
        }

        @Override
        public int version() {
            return version;
        }

        @Override
        public long contentHash() {
            return contentHash;
        }

        @Override
        public int maxLocalPlayers() {
            return maxLocalPlayers;
        }

        @Override
        public TextWorld create(Setup setup) {
            onCreate.accept(setup);
            return new TextWorld(this, setup);
        }

        @Override
        public boolean acceptsJoin(DirectBuffer joinData) {
            return !checksJoins || accepts(Event.SERVER, Event.Kind.JOINED, joinData);
        }

        @Override
        public boolean acceptsSignal(int player, DirectBuffer value) {
            return accepts(player, Event.Kind.HELD, value);
        }

        @Override
        public boolean accepts(int player, Event.Kind kind, DirectBuffer payload) {
            if (text(payload).equals("unreadable")) {
                throw new IllegalArgumentException("The game cannot read this");
            }
            if (text(payload).equals("bottomless")) {
                throw new StackOverflowError();
            }
            if (text(payload).equals("enormous")) {
                return new long[Integer.MAX_VALUE].length > 0;
            }
            if (text(payload).equals("checked")) {
                LangUtil.rethrowUnchecked(new IOException("as Kotlin may throw"));
            }
            if (text(payload).equals("impossible")) {
                throw new AssertionError();
            }
            return !text(payload).equals("forbidden");
        }
    }
}

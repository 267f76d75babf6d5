package dev.tactus.arena;

import static dev.tactus.game.Event.Kind.COMMAND;
import static dev.tactus.game.Event.Kind.FORGOTTEN;
import static dev.tactus.game.Event.Kind.HELD;
import static dev.tactus.game.Event.Kind.JOINED;
import static dev.tactus.game.Event.Kind.LEFT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.zip.Deflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArenaStateTest {
    private static final byte[] WITH_TERRAIN = ArenaGame.parameters(64 << 10);

    /** Bots join, play for ten seconds, and two of them leave. */
    private static ArenaStepper play(ArenaStepper stepper, int players, long seed) {
        BotScript script = new BotScript(seed, 0);
        for (int player = 0; player < players; player++) {
            stepper.add(JOINED, player);
        }
        for (int i = 0; i < 600; i++) {
            int player = i % players;
            stepper.step(1).add(script.isCommand() ? COMMAND : HELD, player, script.take(stepper.arena, player));
        }
        return stepper.add(LEFT, 1).add(LEFT, 2).add(FORGOTTEN, 2).step(1);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theSameInputsGiveTheSameState(long seed) {
        ArenaStepper first = play(new ArenaStepper(seed, 60, WITH_TERRAIN), 8, seed);
        ArenaStepper second = play(new ArenaStepper(seed, 60, WITH_TERRAIN), 8, seed);
        ArenaStepper otherInputs = play(new ArenaStepper(seed, 60, WITH_TERRAIN), 8, -seed);

        assertThat(SavedArenaFields.saved(second.arena).values).isEqualTo(SavedArenaFields.saved(first.arena).values);
        assertThat(second.effects).isNotEmpty().isEqualTo(first.effects);
        assertThat(SavedArenaFields.hashed(otherInputs.arena)).isNotEqualTo(SavedArenaFields.hashed(first.arena));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aSaveLoadedOverAnotherMatchPlaysOnAlike(long seed) {
        ArenaStepper original = play(new ArenaStepper(seed, 60, WITH_TERRAIN), 8, seed);
        ArenaStepper loaded = play(new ArenaStepper(-seed, 60, WITH_TERRAIN), 300, -seed);

        loaded.arena.load(SavedArenaFields.saved(original.arena));
        assertThat(SavedArenaFields.hashed(loaded.arena)).isEqualTo(SavedArenaFields.hashed(original.arena));
        for (ArenaStepper stepper : new ArenaStepper[] {original, loaded}) {
            stepper.reseed(seed);
            play(stepper.step(900), 200, seed + 1);
        }

        assertThat(SavedArenaFields.saved(loaded.arena).values)
                .isEqualTo(SavedArenaFields.saved(original.arena).values);
        assertThat(SavedArenaFields.hashed(loaded.arena)).isEqualTo(SavedArenaFields.hashed(original.arena));
    }

    @Test
    void terrainIsChangeableAndIncompressibleAndOnlyItsDigestIsHashed() {
        ArenaStepper stepper = new ArenaStepper(1, 60, WITH_TERRAIN);
        LongBuffer before = SavedArenaFields.saved(stepper.arena).get("terrain", LongBuffer.class);
        SavedArenaFields after = SavedArenaFields.saved(play(stepper, 8, 1).arena);
        LongBuffer terrain = after.get("terrain", LongBuffer.class);
        assertThat(terrain).isNotEqualTo(before);

        ByteBuffer bytes = ByteBuffer.allocate(terrain.capacity() * Long.BYTES);
        bytes.asLongBuffer().put(terrain.array());
        Deflater deflater = new Deflater();
        deflater.setInput(bytes);
        deflater.finish();
        assertThat(deflater.deflate(new byte[128 << 10])).isGreaterThanOrEqualTo(64 << 10);
        deflater.end();

        var hashed = SavedArenaFields.hashed(stepper.arena);
        assertThat(hashed).doesNotContainKey("terrain");
        terrain.put(100, terrain.get(100) ^ 1);
        stepper.arena.load(after);
        assertThat(SavedArenaFields.hashed(stepper.arena).get("terrainDigest"))
                .isNotEqualTo(hashed.get("terrainDigest"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"seatsUsed", "land.stumpCount", "players[0].x", "players[0].dy"})
    void aSnapshotWithAnImpossibleValueIsRefusedByName(String field) {
        ArenaStepper stepper = play(new ArenaStepper(1, 60), 4, 1);
        SavedArenaFields save = SavedArenaFields.saved(stepper.arena);
        save.values.put(field, 1_000_000);

        assertThatIllegalStateException()
                .isThrownBy(() -> stepper.arena.load(save))
                .withMessageContaining("1000000 in " + field.substring(field.indexOf('.') + 1));
    }

    @Test
    void parametersThatAskForTooMuchOrAreNotArenasAreRefused() {
        byte[] huge = ArenaGame.parameters(0);
        Arrays.fill(huge, 2, huge.length, (byte) 0x7F);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ArenaStepper(1, 60, huge))
                .withMessageContaining("0 to 480 MiB");
        assertThatIllegalArgumentException().isThrownBy(() -> new ArenaStepper(1, 60, new byte[] {1, 2, 3}));
        assertThatIllegalArgumentException().isThrownBy(() -> ArenaGame.parameters(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> ArenaGame.parameters(1L << 32));
    }
}

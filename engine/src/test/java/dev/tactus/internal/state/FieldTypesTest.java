package dev.tactus.internal.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class FieldTypesTest {
    private enum Before {
        RED,
        GREEN,
        BLUE
    }

    private enum After {
        GREEN,
        RED
    }

    private static final class Sample {
        byte small;
        short medium;
        char letter;
        Before colour;
        final boolean[] flags = new boolean[2];
        final short[] heights = new short[2];
        final char[] letters = new char[2];
        final float[] speeds = new float[2];
        final double[] masses = new double[2];

        static Sample filled() {
            Sample sample = new Sample();
            sample.small = -128;
            sample.medium = -300;
            sample.letter = '森';
            sample.colour = Before.BLUE;
            sample.flags[1] = true;
            sample.heights[1] = -7;
            sample.letters[1] = 'z';
            sample.speeds[1] = 1.5f;
            sample.masses[1] = 2.5;
            return sample;
        }

        void save(StateWriter out) {
            out.putByte("small", small);
            out.putShort("medium", medium);
            out.putChar("letter", letter);
            out.putEnum("colour", colour);
            out.putBooleans("flags", flags, 0, 2);
            out.putShorts("heights", heights, 0, 2);
            out.putChars("letters", letters, 0, 2);
            out.putFloats("speeds", speeds, 0, 2);
            out.putDoubles("masses", masses, 0, 2);
        }

        void load(StateReader in) {
            small = in.getByte("small");
            medium = in.getShort("medium");
            letter = in.getChar("letter");
            colour = in.getEnum("colour", Before.class);
            in.getBooleans("flags", flags, 0, 2);
            in.getShorts("heights", heights, 0, 2);
            in.getChars("letters", letters, 0, 2);
            in.getFloats("speeds", speeds, 0, 2);
            in.getDoubles("masses", masses, 0, 2);
        }
    }

    private final StoredState stored = new StoredState(0, 1024);

    @Test
    void everyTypeComesBackFromASnapshotAndFromAFile() {
        for (Sample original : List.of(Sample.filled(), new Sample())) {
            stored.reset(1024);
            original.save(stored);
            for (FieldReader in : List.of(snapshot(), file())) {
                Sample loaded = Sample.filled();
                loaded.load(in);
                in.finish();
                assertThat(loaded).usingRecursiveComparison().isEqualTo(original);
            }
        }
    }

    @Test
    void aFileKeepsAConstantByItsName() {
        stored.putEnum("first", Before.RED);
        stored.putEnum("second", Before.BLUE);
        FieldReader in = file();

        assertThat(in.getEnum("first", After.class)).isEqualTo(After.RED);
        assertThatIllegalStateException()
                .isThrownBy(() -> in.getEnum("second", After.class))
                .withMessageContaining("BLUE, which After lacks");
    }

    @Test
    void aNumberOutOfItsRangeIsRefused() {
        stored.putInt("count", 300);

        assertThatIllegalStateException()
                .isThrownBy(() -> snapshot().getInt("count", 0, 299))
                .withMessageContaining("\"count\" must be from 0 to 299, not 300");
        assertThatIllegalStateException().isThrownBy(() -> snapshot().getByte("count"));
        assertThatIllegalStateException().isThrownBy(() -> snapshot().getEnum("count", Before.class));
    }

    @Test
    void everyNanInAnArrayHashesAlike() {
        StateHasher one = new StateHasher();
        StateHasher other = new StateHasher();
        one.putFloats("x", new float[] {Float.NaN}, 0, 1);
        other.putFloats("x", new float[] {Float.intBitsToFloat(0xFFC0_0001)}, 0, 1);

        assertThat(one.hash()).isEqualTo(other.hash());
    }

    @Test
    void aReportNamesTheConstantOrTheElementThatDiffers() {
        Fields here = new Fields();
        Fields server = new Fields();
        Sample.filled().save(here);
        new Sample().save(server);

        assertThat(new Differences(here, server).lines())
                .hasSize(9)
                .contains("colour: BLUE here, null on the server", "speeds[1]: 1.5 here, 0.0 on the server");
        assertThat(here.list()).noneMatch(Fields.Field::isBlank);
        assertThat(server.list()).allMatch(Fields.Field::isBlank);
    }

    private FieldReader snapshot() {
        return new BinaryReader(stored.values().array(), stored.values().size(), 1);
    }

    private FieldReader file() {
        return stored.reader(1, length -> false);
    }
}

package dev.tactus.internal.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.tactus.game.StateWriter;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StateBytesTest {
    private static final String TEXT = "Zoë 雪 \uD83C\uDF32 and half a pair \uD83C";

    private final int[] ints = new Random(1).ints(10_001).toArray();
    private final long[] longs = new Random(2).longs(5_003).toArray();

    @Test
    void everyKindOfFieldComesBackExactly() {
        StateBytes saved = new StateBytes(1, 1 << 20);
        write(saved);
        BinaryReader in = new BinaryReader(saved.array(), saved.size(), 1);
        assertThat(in.getBoolean("flag")).isTrue();
        assertThat(Float.floatToRawIntBits(in.getFloat("zero"))).isEqualTo(Float.floatToRawIntBits(-0f));
        assertThat(in.getDouble("tiny")).isEqualTo(Double.MIN_VALUE);
        assertThat(in.getString("text")).isEqualTo(TEXT);
        int[] intsRead = new int[ints.length];
        in.getInts("ints", intsRead, 0, ints.length);
        long[] longsRead = new long[longs.length];
        in.getLongs("longs", longsRead, 0, longs.length);
        assertThat(intsRead).isEqualTo(ints);
        assertThat(longsRead).isEqualTo(longs);
        in.finish();
    }

    @Test
    void theHashIsThatOfTheSavedBytes() {
        StateBytes saved = new StateBytes(1, 1 << 20);
        write(saved);
        StateHasher hasher = new StateHasher();
        hasher.putInt("left over", 7);
        hasher.reset();
        write(hasher);
        assertThat(hasher.hash()).isEqualTo(Hashing.xxh3_64().hashBytesToLong(saved.array(), 0, saved.size()));
    }

    @Test
    void aNanKeepsItsBitsAndHashesLikeAnyOther() {
        long bits = 0xFFF8_0000_0000_1234L;
        StateBytes saved = new StateBytes(8, 8);
        saved.putDouble("x", Double.longBitsToDouble(bits));
        StateHasher odd = new StateHasher();
        odd.putDouble("x", Double.longBitsToDouble(bits));
        StateHasher usual = new StateHasher();
        usual.putDouble("x", Double.NaN);

        assertThat(Double.doubleToRawLongBits(new BinaryReader(saved.array(), 8, 1).getDouble("x")))
                .isEqualTo(bits);
        assertThat(odd.hash()).isEqualTo(usual.hash());
    }

    @Test
    void readingTooMuchOrTooLittleIsNamed() {
        BinaryReader in = new BinaryReader(new byte[6], 6, 1);
        in.getInt("x");
        assertThatThrownBy(in::finish).hasMessageContaining("2 bytes unread");
        assertThatThrownBy(() -> in.getLong("score")).hasMessageContaining("\"score\"");
    }

    @Test
    void aStateBeyondTheLimitIsRefused() {
        assertThatThrownBy(() -> write(new StateBytes(1, 50_000))).isInstanceOf(StateBytes.TooLargeException.class);
    }

    private void write(StateWriter out) {
        out.putBoolean("flag", true);
        out.putFloat("zero", -0f);
        out.putDouble("tiny", Double.MIN_VALUE);
        out.putString("text", TEXT);
        out.putInts("ints", ints, 0, ints.length);
        out.putLongs("longs", longs, 0, longs.length);
    }
}

package dev.tactus.cli.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import dev.tactus.cli.output.Formats;
import dev.tactus.cli.output.JsonEvent;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonValuesTest {
    private static final Gson STRICT =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();

    @ParameterizedTest
    @ValueSource(
            doubles = {-0.0, 0.1, 2e-3, 2e23, Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN, Double.NEGATIVE_INFINITY})
    void aDoubleComesBackWithItsBits(double value) {
        assertThat(Double.doubleToRawLongBits(Double.parseDouble(printed(value))))
                .isEqualTo(Double.doubleToRawLongBits(value));
    }

    @ParameterizedTest
    @ValueSource(floats = {-0f, 0.1f, 7.038531e-26f, Float.MIN_VALUE, Float.NaN, Float.POSITIVE_INFINITY})
    void aFloatComesBackThroughAParserThatKnowsOnlyDoubles(float value) {
        assertThat(Float.floatToRawIntBits((float) Double.parseDouble(printed(value))))
                .isEqualTo(Float.floatToRawIntBits(value));
    }

    @Test
    void aNanKeepsItsPayloadAndATextItsHalfOfAPair() {
        assertThat(printed(Double.longBitsToDouble(0xfff8_0000_0000_0001L))).isEqualTo("NaN:fff8000000000001");
        assertThat(printed(Float.intBitsToFloat(0x7fc0_0001))).isEqualTo("NaN:7fc00001");
        assertThat(printed("a\ud83d \ud83d\ude00")).isEqualTo("a\ud83d \ud83d\ude00");
    }

    private static String printed(Object value) {
        JsonObject state = new JsonObject();
        state.add("value", new JsonValues(false).ofField(value));
        byte[] line = Formats.printable(JsonEvent.of("test").withAll(state).toString())
                .getBytes(StandardCharsets.UTF_8);
        return STRICT.fromJson(new String(line, StandardCharsets.UTF_8), JsonObject.class)
                .get("value")
                .getAsString();
    }
}

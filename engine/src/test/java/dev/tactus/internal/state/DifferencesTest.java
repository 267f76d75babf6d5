package dev.tactus.internal.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DifferencesTest {
    private final Fields here = new Fields();
    private final Fields server = new Fields();

    @Test
    void fieldsAreMatchedByTheirScopedNames() {
        player(here, 1, 7);
        player(here, 2, 41);
        player(server, 2, 40);
        player(server, 3, 9);

        assertThat(new Differences(here, server).lines())
                .containsExactly(
                        "players[1].x: 7 here, missing on the server",
                        "players[2].x: 41 here, 40 on the server",
                        "players[3].x: missing here, 9 on the server");
    }

    @Test
    void floatsDifferByTheirBitsAndTextStaysOnOneLine() {
        here.putFloat("zero", -0.0f);
        server.putFloat("zero", 0.0f);
        here.putDouble("nan", Double.NaN);
        server.putDouble("nan", Double.NaN);
        here.putDouble("sum", 0.1 + 0.2);
        server.putDouble("sum", 0.3);
        here.putString("chat", "two\nlines");
        server.putString("chat", "");

        assertThat(new Differences(here, server).lines())
                .containsExactly(
                        "zero: -0.0 here, 0.0 on the server",
                        "sum: 0.30000000000000004 here, 0.3 on the server",
                        "chat: \"two lines\" here, \"\" on the server");
    }

    @Test
    void arraysDifferByElementAndOnlyAHundredAreListed() {
        here.putInts("cells", IntStream.range(0, 300).toArray(), 0, 300);
        server.putInts("cells", new int[250], 0, 250);

        Differences differences = new Differences(here, server);

        assertThat(differences.lines())
                .hasSize(100)
                .startsWith("cells.length: 300 here, 250 on the server", "cells[1]: 1 here, 0 on the server");
        assertThat(differences.count()).isEqualTo(250);
    }

    @Test
    void aNameThatIsUsedAgainGetsItsNumber() {
        List.of(1, 2, 3).forEach(value -> here.putInt("x", value));
        List.of(1, 2, 4).forEach(value -> server.putInt("x", value));

        assertThat(new Differences(here, server).lines()).containsExactly("x#3: 3 here, 4 on the server");
    }

    @Test
    void aRangeBeyondItsArrayIsRefusedAndNotPadded() {
        assertThatIndexOutOfBoundsException().isThrownBy(() -> here.putBytes("x", new byte[2], 1, 2));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> here.putInts("x", new int[2], 1, 2));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> here.putLongs("x", new long[2], 1, 2));
    }

    private static void player(Fields out, int index, int x) {
        out.begin("players", index);
        out.putInt("x", x);
        out.end();
    }
}

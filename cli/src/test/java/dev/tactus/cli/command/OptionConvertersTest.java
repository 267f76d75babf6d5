package dev.tactus.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OptionConvertersTest {
    @Test
    void aBareNumberHasTheOptionsUsualUnit() {
        assertThat(new OptionConverters.Seconds().convert("1.5")).hasMillis(1500);
        assertThat(new OptionConverters.Millis().convert("50")).hasMillis(50);
        assertThat(new OptionConverters.Percent().convert("0.5")).isEqualTo(0.5);
        assertThat(new OptionConverters.Rate().convert("64000")).isEqualTo(64_000);
    }

    @Test
    void aUnitMayBeWrittenOut() {
        assertThat(new OptionConverters.Seconds().convert("2m")).hasSeconds(120);
        assertThat(new OptionConverters.Seconds().convert("1.5 min")).hasSeconds(90);
        assertThat(new OptionConverters.Bytes().convert("8mb")).isEqualTo(8_000_000);
        assertThat(new OptionConverters.Millis().convert("0.15s")).hasMillis(150);
        assertThat(new OptionConverters.WholeMillis().convert("50ms")).isEqualTo(50);
        assertThat(new OptionConverters.Percent().convert("5%")).isEqualTo(5);
        assertThat(new OptionConverters.Rate().convert("1.5Mbit")).isEqualTo(1_500_000);
        assertThat(new OptionConverters.Rate().convert("256 kbps")).isEqualTo(256_000);
        assertThat(new OptionConverters.Bytes().convert("16MiB")).isEqualTo(16 << 20);
    }
}

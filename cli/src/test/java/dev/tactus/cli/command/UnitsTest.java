package dev.tactus.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UnitsTest {
    @Test
    void aBareNumberHasTheOptionsUsualUnit() {
        assertThat(new Units.Seconds().convert("1.5")).hasMillis(1500);
        assertThat(new Units.Millis().convert("50")).hasMillis(50);
        assertThat(new Units.Percent().convert("0.5")).isEqualTo(0.5);
        assertThat(new Units.Rate().convert("64000")).isEqualTo(64_000);
    }

    @Test
    void aUnitMayBeWrittenOut() {
        assertThat(new Units.Seconds().convert("2m")).hasSeconds(120);
        assertThat(new Units.Seconds().convert("1.5 min")).hasSeconds(90);
        assertThat(new Units.Bytes().convert("8mb")).isEqualTo(8_000_000);
        assertThat(new Units.Millis().convert("0.15s")).hasMillis(150);
        assertThat(new Units.WholeMillis().convert("50ms")).isEqualTo(50);
        assertThat(new Units.Percent().convert("5%")).isEqualTo(5);
        assertThat(new Units.Rate().convert("1.5Mbit")).isEqualTo(1_500_000);
        assertThat(new Units.Rate().convert("256 kbps")).isEqualTo(256_000);
        assertThat(new Units.Bytes().convert("16MiB")).isEqualTo(16 << 20);
    }
}

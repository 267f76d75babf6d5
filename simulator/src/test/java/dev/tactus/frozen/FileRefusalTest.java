package dev.tactus.frozen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.config.Settings;
import dev.tactus.game.Game;
import dev.tactus.game.Simulation;
import dev.tactus.internal.replay.Playback;
import dev.tactus.internal.simnet.SimulatedNetwork;
import dev.tactus.match.ClientListener;
import dev.tactus.match.ServerOptions;
import dev.tactus.scenario.EmptyWorld;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that cannot be used is refused with the reason, by a player and by a server, and is left as it was. */
class FileRefusalTest {
    private static final int VERSION_OFFSET = 8;
    private static final int KIND_OFFSET = 10;
    private static final int CHECKSUM_OFFSET = 11;

    private Path file;

    @BeforeEach
    void nameFile(@TempDir Path directory) {
        file = directory.resolve("file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"format1.save", "format1.replay", "format1.report"})
    void aBitFlippedInAnyByteIsFound(String name) throws IOException {
        for (int i = 0; i < Pebbles.file(name).length; i++) {
            byte[] bytes = Pebbles.file(name);
            bytes[i] ^= (byte) (1 << (i % Byte.SIZE));
            assertNotPlayed(bytes, Pebbles.GAME, i < VERSION_OFFSET ? "it is not a Tactus file" : "it is damaged");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"format1.save", "format1.report"})
    void onlyAReplayMayBeCut(String name) throws IOException {
        byte[] bytes = Pebbles.file(name);
        for (int length = 1; length < bytes.length; length++) {
            assertNotPlayed(Arrays.copyOf(bytes, length), Pebbles.GAME, "it is cut short");
        }
    }

    @Test
    void damagedCutAndForeignFiles() throws IOException {
        byte[] save = Pebbles.file("format1.save");
        assertRefused(new byte[0], Pebbles.GAME, "it is empty");
        assertRefused("tick-rate = 60\n".getBytes(UTF_8), Pebbles.GAME, "it is not a Tactus file");
        assertRefused(Arrays.copyOf(save, 100), Pebbles.GAME, "it is cut short");
        save[40]++;
        assertRefused(save, Pebbles.GAME, "it is damaged: the record at byte 15 has the wrong checksum");
    }

    @Test
    void aNewerFormatAndOtherKindsOfFile() throws IOException {
        assertRefused(
                withPreamble(VERSION_OFFSET, 3),
                Pebbles.GAME,
                "it has format version 3, and this release reads up to version 2");
        assertRefused(withPreamble(KIND_OFFSET, 4), Pebbles.GAME, "it is a trace");
        assertRefused(
                withPreamble(KIND_OFFSET, 99),
                Pebbles.GAME,
                "it is a kind of Tactus file that this release does not know");
    }

    @Test
    void anotherGameOrVersion() throws IOException {
        byte[] save = Pebbles.file("format1.save");
        assertRefused(
                save, Game.of("marbles", 1, Pebbles.GAME::create), "it is of the game \"pebbles\", not \"marbles\"");
        assertRefused(
                save, Game.of("pebbles", 0, Pebbles.GAME::create), "it is of game version 1, which is newer than 0");
        assertRefused(
                Pebbles.file("format1.replay"),
                Game.of("pebbles", 2, Pebbles.GAME::create),
                "it was played by the rules of game version 1, not 2");
    }

    @Test
    void aGameThatForgetsToMigrate() throws IOException {
        Game<Simulation> forgetful = Game.of("pebbles", 2, setup -> new EmptyWorld());

        assertRefused(Pebbles.file("format1.save"), forgetful, "the game cannot read its state");
    }

    @Test
    void whatIsNoFile() throws IOException {
        assertThatThrownBy(() -> play(Pebbles.GAME)).hasMessage("Cannot load " + file + ": there is no such file");
        Files.createDirectory(file);
        assertThatThrownBy(() -> play(Pebbles.GAME)).hasMessage("Cannot load " + file + ": it is not a regular file");
    }

    private static byte[] withPreamble(int offset, int value) {
        byte[] bytes = Pebbles.file("format1.save");
        bytes[offset] = (byte) value;
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, CHECKSUM_OFFSET);
        return ByteBuffer.wrap(bytes)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(CHECKSUM_OFFSET, (int) crc.getValue())
                .array();
    }

    private <S extends Simulation> void play(Game<S> game) {
        Playback.open(file, game, new ClientListener<S>() {}).close();
    }

    private void assertNotPlayed(byte[] bytes, Game<?> game, String why) throws IOException {
        Files.write(file, bytes);
        assertThatThrownBy(() -> play(game))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("Cannot load " + file + ": " + why);
    }

    private void assertRefused(byte[] bytes, Game<?> game, String why) throws IOException {
        assertNotPlayed(bytes, game, why);
        ServerOptions options = ServerOptions.of(Settings.defaults().with(Settings.SAVE_FILE, Optional.of(file)))
                .withLoad(file)
                .withOverwrite();
        assertThatThrownBy(() -> new SimulatedNetwork(1).server().host(game, options))
                .hasMessageStartingWith("Cannot load " + file + ": " + why);
        assertThat(file).hasBinaryContent(bytes);
        assertThat(file.getParent().toFile().list()).containsExactly("file");
    }
}

package dev.tactus.internal.secure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFileTest {
    /** The private key of the first party in the test vectors of RFC 7748. */
    private static final String HEX = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a";

    private static final byte[] KEY = HexFormat.of().parseHex(HEX);

    @TempDir
    Path directory;

    @Test
    void aMissingFileIsMadeOnceInFormatOne() {
        Path file = directory.resolve("keys/ann.key");
        assertThat(KeyFile.loadOrCreate(file, KEY)).isEqualTo(KEY);
        assertThat(KeyFile.loadOrCreate(file, new byte[32])).isEqualTo(KEY);
        assertThat(file).hasContent("tactus-key 1\n" + HEX);
        assertThat(file.getParent().toFile().list()).containsExactly("ann.key");
    }

    @Test
    void aKeyKeepsItsFingerprint() {
        assertThat(new Identity(KEY).fingerprint()).isEqualTo("300c9c9603b92a4b39ed3958bf924011");
    }

    @Test
    void aFileSavedByAWindowsEditorReadsTheSame() throws IOException {
        byte[] content = ("\uFEFFtactus-key 1\r\n" + HEX + "\r\n").getBytes(StandardCharsets.UTF_8);
        assertThat(KeyFile.parse(content)).isEqualTo(KEY);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no POSIX permissions")
    void onlyItsOwnerMayReadIt() throws IOException {
        Path file = directory.resolve("ann.key");
        KeyFile.loadOrCreate(file, KEY);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @ParameterizedTest
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no POSIX permissions")
    @ValueSource(strings = {"rw-r--r--", "rw--w--w-", "rw--w----", "rw-----w-", "rw-rw----", "r--r--r--"})
    void aKeyThatTheGroupCanChangeOrOthersCanReadOrChangeIsRefused(String mode) throws IOException {
        Path file = withMode(mode);
        assertThatThrownBy(() -> KeyFile.loadOrCreate(file, KEY)).hasMessageContainingAll(mode, "chmod 600");
        assertThat(directory.toFile().list()).containsExactly("ann.key");
    }

    @ParameterizedTest
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no POSIX permissions")
    @ValueSource(strings = {"r--r-----", "rw-r-----", "r--------", "rwx------"})
    void aKeyThatAtMostTheGroupCanReadIsAccepted(String mode) throws IOException {
        assertThat(KeyFile.loadOrCreate(withMode(mode), new byte[32])).isEqualTo(KEY);
    }

    @Test
    void aFileSystemThatShowsEveryFileAsOpenToAllIsAccepted() throws IOException {
        Map<String, ?> likeFat =
                Map.of("create", true, "enablePosixFileAttributes", true, "defaultPermissions", "rwxrwxrwx");
        try (FileSystem stick = FileSystems.newFileSystem(directory.resolve("stick.zip"), likeFat)) {
            Path file = Files.writeString(stick.getPath("/ann.key"), "tactus-key 1\n" + HEX);
            assertThat(Files.getPosixFilePermissions(file)).hasSize(9);

            assertThat(KeyFile.loadOrCreate(file, new byte[32])).isEqualTo(KEY);
        }
    }

    private Path withMode(String mode) throws IOException {
        Path file = directory.resolve("ann.key");
        KeyFile.loadOrCreate(file, KEY);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
    }

    @ParameterizedTest
    @CsvSource({
        "'', not a Tactus key file",
        "ssh-ed25519 AAAA, not a Tactus key file",
        "tactus-key 2 ab, format version 2",
        "tactus-key 1 77076d, damaged"
    })
    void aBadFileIsRefusedWithTheReasonAndLeftAlone(String content, String reason) throws IOException {
        Path file = Files.writeString(directory.resolve("bad.key"), content);
        assertThatThrownBy(() -> KeyFile.loadOrCreate(file, KEY))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContainingAll("bad.key", reason);
        assertThat(Files.readString(file)).isEqualTo(content);
    }
}

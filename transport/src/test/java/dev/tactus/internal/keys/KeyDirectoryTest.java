package dev.tactus.internal.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tactus.internal.platform.KeyLease;
import dev.tactus.internal.platform.KeyOwner;
import dev.tactus.rig.TestJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyDirectoryTest {
    private static final KeyOwner ANN = player("Ann");

    private final List<KeyLease> leases = new ArrayList<>();

    @TempDir
    Path data;

    @TempDir
    Path temporary;

    /** Holds Ann's first free key, and prints it. */
    public static void main(String[] arguments) throws IOException {
        System.out.println(hex(KeyDirectory.of("game").lease(ANN, fresh()).orElseThrow()));
        System.in.read();
    }

    @AfterEach
    void releaseAll() {
        leases.forEach(KeyLease::release);
        leases.clear();
    }

    @Test
    void twoRunningCopiesHaveTwoKeysAndEachGetsItsOwnBack() {
        String first = take(ANN);
        String second = take(ANN);
        assertThat(second).isNotEqualTo(first);

        leases.get(1).release();
        assertThat(take(ANN)).isEqualTo(second);
        leases.get(0).release();
        assertThat(take(ANN)).isEqualTo(first);
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aSpectatorTakesNoPlayersKeyAndAPlayerIsTheSameInAnotherRoom() {
        String player = take(ANN);
        releaseAll();

        assertThat(take(new KeyOwner("game", "Ann", true, "main"))).isNotEqualTo(player);
        assertThat(take(new KeyOwner("game", "Ann", false, "lobby"))).isEqualTo(player);
        assertThat(take(ANN)).isEqualTo(player);
    }

    @Test
    void aKeyStaysLockedAgainstOtherProcessesAndIsFreedByDeath() throws IOException, InterruptedException {
        String ours = take(ANN);
        // Trying the locked slot again, and giving up another lock on its file, must not drop its lock.
        String second = take(ANN);
        take(new KeyOwner("game", "Ann", false, "lobby"));
        leases.get(1).release();
        leases.get(2).release();

        Process other = TestJvm.start(KeyDirectoryTest.class, Map.of("XDG_DATA_HOME", data.toString()));
        try (BufferedReader out = other.inputReader(UTF_8)) {
            assertThat(out.readLine()).isEqualTo(second);
            assertThat(take(ANN)).isNotIn(ours, second);
        } finally {
            other.destroyForcibly().waitFor();
        }
        assertThat(take(ANN)).isEqualTo(second);
    }

    @Test
    void everyNameAndGameHasASafeFileOfItsOwn() throws IOException {
        List<String> names =
                List.of("Ann", "ann", "A n n", "Ann-2", "../Ann", "..", "CON", "a:b\\c", "\u674e".repeat(32), "\u96f7");

        assertThat(names.stream().map(name -> take(player(name)))).doesNotHaveDuplicates();
        assertThat(names.stream()
                        .map(game -> HexFormat.of()
                                .formatHex(keys(game).serverKey(fresh()).orElseThrow())))
                .doesNotHaveDuplicates();
        assertThat(keyFiles())
                .hasSize(2 * names.size())
                .map(file -> data.relativize(file).toString().replace('\\', '/'))
                .allMatch(path -> path.matches("tactus/keys/[a-z0-9_]{1,60}/[a-z0-9_-]{1,80}\\.key"))
                .contains(
                        "tactus/keys/game_e87ff60d6254a9e481391b51d1bddf05/player-ann_210d332b23d357bc59d79a60cc119bff-1.key");
    }

    @Test
    void whereTheDataDirectoryCannotBeMadeKeysLastAllTheSameAndMoveThereLater() throws IOException {
        Path obstacle = Files.writeString(data.resolve("tactus"), "");
        byte[] server = keys("game").serverKey(fresh()).orElseThrow();
        List<String> copies = List.of(take(ANN), take(ANN));
        releaseAll();

        assertThat(copies).doesNotHaveDuplicates().containsExactly(take(ANN), take(ANN));
        assertThat(keys("game").serverKey(fresh())).contains(server);

        releaseAll();
        Files.delete(obstacle);
        assertThat(take(ANN)).isEqualTo(copies.get(0));
        assertThat(keyFiles()).hasSize(1);
    }

    @Test
    void aStoredKeyIsUsedThoughNoLockCanBeMade() throws IOException {
        String key = take(ANN);
        releaseAll();
        Path lock = Path.of(keyFiles().get(0).toString().replaceAll("key$", "lock"));
        Files.delete(lock);
        Files.createDirectory(lock);
        temporary = temporary.resolve("missing");

        assertThat(take(ANN)).isEqualTo(key);
    }

    @Test
    void withNowhereToWriteThereIsNoKeyAndNoFailure() {
        KeyDirectory nowhere =
                new KeyDirectory(Optional.empty(), temporary.resolve("missing").toString(), "game");

        assertThat(nowhere.lease(ANN, fresh())).isEmpty();
        assertThat(nowhere.serverKey(fresh())).isEmpty();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Links need a privilege there")
    void aLinkInPlaceOfTheSpareDirectoryIsNotFollowed() throws IOException {
        KeyDirectory homeless = new KeyDirectory(Optional.empty(), temporary.toString(), "game");
        assertThat(homeless.serverKey(fresh())).isPresent();
        Path spare = temporary.toFile().listFiles()[0].toPath();

        Files.createSymbolicLink(spare, Files.move(spare, data.resolve("planted")));

        assertThat(homeless.serverKey(fresh())).isEmpty();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no POSIX permissions")
    void aRestoredKeyIsMadePrivateAgainAndADamagedOneIsNamedAndKept() throws IOException {
        String key = take(ANN);
        releaseAll();
        Path file = keyFiles().get(0);
        String content = Files.readString(file);

        Files.writeString(file, "tactus-key 1\nabc");
        assertThatThrownBy(() -> take(ANN)).hasMessageContainingAll(file.toString(), "damaged");

        Files.setPosixFilePermissions(Files.writeString(file, content), PosixFilePermissions.fromString("rw-r--r--"));
        assertThat(take(ANN)).isEqualTo(key);
        assertThat(Files.getPosixFilePermissions(file)).hasSize(2);
    }

    @ParameterizedTest
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The cases are written as Unix paths")
    @CsvSource({
        "Linux, /home/ann, XDG_DATA_HOME, /data, /data",
        "Linux, /home/ann, XDG_DATA_HOME, relative, /home/ann/.local/share",
        "Linux, ?, HOME, /box, /box/.local/share",
        "Linux, ?, HOME, '',",
        "Mac OS X, /Users/ann, APPDATA, /other, /Users/ann/Library/Application Support",
        "Windows 11, /Users/ann, APPDATA, /roaming, /roaming"
    })
    void theDataDirectoryFollowsEachSystemsConvention(
            String os, String home, String name, String value, Path expected) {
        assertThat(DataDirectory.find(os, home, Map.of(name, value))).isEqualTo(Optional.ofNullable(expected));
    }

    private KeyDirectory keys(String game) {
        return new KeyDirectory(Optional.of(data), temporary.toString(), game);
    }

    private String take(KeyOwner owner) {
        KeyLease lease = keys("game").lease(owner, fresh()).orElseThrow();
        leases.add(lease);
        return hex(lease);
    }

    private List<Path> keyFiles() throws IOException {
        try (Stream<Path> files = Files.walk(data)) {
            return files.filter(file -> file.toString().endsWith(".key")).toList();
        }
    }

    private static KeyOwner player(String name) {
        return new KeyOwner("game", name, false, "main");
    }

    private static String hex(KeyLease lease) {
        return HexFormat.of().formatHex(lease.key());
    }

    private static byte[] fresh() {
        byte[] key = new byte[32];
        new SecureRandom().nextBytes(key);
        return key;
    }
}

package dev.tactus;

import static dev.tactus.rig.LoopbackMatch.SETTINGS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.match.Client;
import dev.tactus.match.ClientOptions;
import dev.tactus.rig.Await;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.LoopbackMatch;
import dev.tactus.rig.TestJvm;
import dev.tactus.rig.TestResources;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.agrona.CloseHelper;
import org.agrona.IoUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a machine or a game's build can do to the transport. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It deletes mapped files, and sets locales and limits")
class EnvironmentTest {
    private static final Settings KEYLESS =
            SETTINGS.with(Settings.SERVER_KEY_FILE, Optional.empty()).with(Settings.CLIENT_KEY_FILE, Optional.empty());
    private static final List<String> CLASS_PATH =
            Arrays.asList(System.getProperty("java.class.path").split(File.pathSeparator));

    @RegisterExtension
    final TestResources resources = new TestResources();

    @TempDir
    Path directory;

    /** Hosts and joins, and so makes the default keys. */
    public static final class HostAndJoinMain {
        private HostAndJoinMain() {}

        public static void main(String[] args) {
            try (LoopbackMatch match = new LoopbackMatch(SETTINGS)) {
                System.out.println("hosting");
                System.out.println(match.join("Ada").status().phase());
            }
        }
    }

    /** Hosts, and joins until the client has closed. */
    public static final class HostAndFailToJoinMain {
        private HostAndFailToJoinMain() {}

        public static void main(String[] args) {
            try (LoopbackMatch match = new LoopbackMatch(SETTINGS)) {
                System.setProperty("server", match.address());
                JoinMain.main(args);
            }
        }
    }

    /** Joins the server that a property names. */
    public static final class JoinMain {
        private JoinMain() {}

        public static void main(String[] args) {
            try (Client<CommandDigestGame> client = Tactus.join(
                    System.getProperty("server"),
                    CommandDigestGame.GAME,
                    ClientOptions.named("Ada").withThrowawayKey())) {
                Await.until(
                        "it is closed",
                        () -> client.poll() == 0 && client.status().isClosed());
                System.out.println(client.status());
            }
        }
    }

    /** Hosts, uses up its descriptors for a moment, and then joins. */
    public static final class DescriptorExhaustionMain {
        private DescriptorExhaustionMain() {}

        public static void main(String[] args) {
            try (LoopbackMatch match = new LoopbackMatch(KEYLESS)) {
                System.out.println("before: " + match.server.joinProblem());
                List<FileInputStream> hoard = new ArrayList<>();
                try {
                    while (hoard.size() < 1000) {
                        hoard.add(new FileInputStream("/dev/null"));
                    }
                } catch (IOException e) {
                    System.out.println("during: " + match.server.joinProblem());
                }
                CloseHelper.closeAll(hoard);
                System.out.println("after: " + match.join("Ada").status().phase() + " " + match.server.joinProblem());
            }
        }
    }

    @Test
    void directoriesThatAreDeletedUnderAServerAndItsClientsAreMadeAgain() {
        LoopbackMatch match = resources.own(new LoopbackMatch(KEYLESS));
        match.join("Ada");

        IoUtil.delete(resources.directory().toFile(), false);

        match.send(match.join("Bo"), new byte[] {1});
        match.assertAllAgree();
        assertThat(match.server.joinProblem()).isEmpty();
        resources.closeAll();
        assertThat(resources.drivers()).isEmpty();
    }

    @Test
    void aDirectoryThatCannotBeMadeAgainIsAProblemUntilItCan() throws IOException {
        LoopbackMatch match = resources.own(new LoopbackMatch(KEYLESS));
        IoUtil.delete(resources.directory().toFile(), false);
        Files.createFile(resources.directory());

        assertThat(match.server.joinProblem().orElseThrow())
                .contains(resources.directory().toString())
                .doesNotContain("free");

        Files.delete(resources.directory());
        assertThat(match.server.joinProblem()).isEmpty();
        match.join("Ada");
    }

    @Test
    void aServerOutOfDescriptorsSaysSoAndRecovers() throws Exception {
        assertThat(run("ulimit -n 256", "", CLASS_PATH, DescriptorExhaustionMain.class))
                .contains("before: Optional.empty", "Too many open files", "ulimit", "after: LIVE Optional.empty");
    }

    @ParameterizedTest
    @CsvSource({"C.UTF-8, tactus.dir", "C, tactus.dir", "C, java.io.tmpdir"})
    void aFolderWithOddCharactersWorks(String locale, String property) throws Exception {
        String setUp = "export XDG_DATA_HOME=\"$PWD\" LC_ALL=" + locale
                + "; odd=\"$PWD/Ångström 森 a|b%20?=\\\\\"; mkdir \"$odd\"";

        assertThat(run(setUp, "\"-D" + property + "=$odd\"", CLASS_PATH, HostAndJoinMain.class))
                .contains("LIVE");
    }

    @ParameterizedTest
    @CsvSource({
        "aeron-client, io/aeron/AeronVersion.class",
        "aeron-driver, io/aeron/driver/MediaDriverVersion.class",
        "agrona, META-INF/MANIFEST.MF"
    })
    void anotherVersionOfALibraryFailsTheStartAndIsNamed(String artifact, String entry) throws Exception {
        Path original = Path.of(CLASS_PATH.stream()
                .filter(jar -> jar.contains("/" + artifact + "/"))
                .findFirst()
                .orElseThrow());
        String version = original.getParent().getFileName().toString();
        String other = version.replaceAll("\\d", "9");
        Path changed = Files.copy(original, directory.resolve("other.jar"));
        try (FileSystem jar = FileSystems.newFileSystem(changed)) {
            Path file = jar.getPath(entry);
            Files.writeString(file, Files.readString(file, ISO_8859_1).replace(version, other), ISO_8859_1);
        }
        List<String> classPath = new ArrayList<>(CLASS_PATH);
        classPath.set(classPath.indexOf(original.toString()), changed.toString());

        assertThat(run("", "", classPath, HostAndJoinMain.class))
                .contains("IllegalStateException: Tactus needs", artifact, "has " + other)
                .doesNotContain("hosting");
    }

    @ParameterizedTest
    @ValueSource(strings = {"LZ4JavaSafeCompressor", "SymmetricState"})
    void aClientWhoseJarLacksAClassClosesWithTheCause(String name) throws Exception {
        LoopbackMatch match = resources.own(new LoopbackMatch(KEYLESS));
        List<String> classPath = classPathWithout(name);

        assertThat(run("", "-Dserver=" + match.address(), classPath, JoinMain.class))
                .contains("reason=FAILED", name);
    }

    @Test
    void aServerWhoseJarLacksAClassTellsItsHostAndTheJoiner() throws Exception {
        List<String> classPath = classPathWithout("LZ4JavaSafeCompressor");

        assertThat(run("", "", classPath, HostAndFailToJoinMain.class))
                .contains("A snapshot could not be packed", "LZ4JavaSafeCompressor", "reason=FAILED");
    }

    /** LZ4 is in a jar of its own until the engine is packaged, and in the engine's from then on. */
    private List<String> classPathWithout(String name) throws Exception {
        Class<?> type = Stream.of("shaded.tactus.lz4.", "net.jpountz.lz4.", "com.southernstorm.noise.protocol.")
                .<Class<?>>map(prefix -> Class.forName(getClass().getModule(), prefix + name))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        Path original =
                Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
        Path shrunk = Files.copy(original, directory.resolve("shrunk.jar"));
        try (FileSystem jar = FileSystems.newFileSystem(shrunk)) {
            Files.delete(jar.getPath(type.getName().replace('.', '/') + ".class"));
        }
        List<String> classPath = new ArrayList<>(CLASS_PATH);
        classPath.set(classPath.indexOf(original.toString()), shrunk.toString());
        return classPath;
    }

    /** Goes through a script, whose bytes do not depend on this JVM's locale. */
    private String run(String setUp, String option, List<String> classPath, Class<?> main) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Path script = Files.writeString(
                directory.resolve("run.sh"),
                "%s\nexec '%s' %s %s -cp '%s' '%s'\n"
                        .formatted(
                                setUp, java, TestJvm.ADD_OPENS, option, String.join(":", classPath), main.getName()));
        Path log = directory.resolve("log");
        Process process = new ProcessBuilder("sh", script.toString())
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        resources.own(() -> process.destroyForcibly());
        assertThat(process.waitFor(90, TimeUnit.SECONDS)).isTrue();
        return new String(Files.readAllBytes(log), UTF_8);
    }
}

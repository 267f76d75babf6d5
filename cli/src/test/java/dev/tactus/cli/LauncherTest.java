package dev.tactus.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher in a tiny checkout, with scripts in place of Maven and Java. The "jar" is a copy of the one source. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The launcher is a shell script")
class LauncherTest {
    @TempDir
    private Path directory;

    private Path checkout;
    private Path source;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = directory.resolve("a checkout");
        source = write(checkout.resolve("cli/src/main/Source"), "one");
        for (String name : List.of("pom.xml", "cli/pom.xml", ".mvn/jvm.config")) {
            write(checkout.resolve(name), "");
        }
        write(checkout.resolve("tactus"), Files.readString(Path.of("../tactus")));
        Files.createSymbolicLink(directory.resolve("link"), Path.of("a checkout/tactus"));
        write(directory.resolve("bin/mvn"), """
                #!/bin/sh
                echo build >> ../builds
                echo what Maven said
                sleep 0.2
                mkdir -p cli/target/lib && grep -v broken cli/src/main/Source > cli/target/tactus.jar
                """);
        write(directory.resolve("version"), "openjdk full version \"17.0.15+6\"");
        write(directory.resolve("jdk/bin/java"), """
                #!/bin/sh
                [ "$1" != -fullversion ] || exec cat version >&2
                echo $$
                for arg; do echo "$arg"; case $arg in *.jar) jar=$arg ;; esac; done
                read -r _
                cat "$jar"
                """);
    }

    @Test
    void itBuildsQuietlyThenBecomesTheJvm() throws Exception {
        Process process = launch();

        assertThat(finish(process))
                .startsWith(String.valueOf(process.pid()))
                .containsSequence("-Dx=*", "-Xmx1g", "-jar")
                .endsWith("two words", "one");
    }

    @Test
    void itBuildsAgainOnlyWhenASourceChanges() throws Exception {
        finish(launch());
        finish(launch());
        assertThat(builds()).isEqualTo(1);

        write(source, "two");

        assertThat(finish(launch())).endsWith("two");
        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void launchersThatStartTogetherShareOneBuild() throws Exception {
        Process lookUp = new ProcessBuilder("sh", "-c", "command -v flock || command -v perl").start();
        assumeTrue(lookUp.waitFor() == 0, "The launcher's lock needs flock or perl");

        for (Process process : List.of(launch(), launch(), launch())) {
            assertThat(finish(process)).endsWith("one");
        }
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void aRunningJvmKeepsItsJarsThroughARebuild() throws Exception {
        Process running = launch();
        assertThat(running.inputReader().readLine()).isNotNull();

        write(source, "two");

        assertThat(finish(launch())).endsWith("two");
        assertThat(finish(running)).endsWith("one");
    }

    @Test
    void aFailedBuildIsShownAndNothingStaleRuns() throws Exception {
        finish(launch());
        write(source, "broken");

        Process process = launch();

        assertThat(finish(process)).isEmpty();
        assertThat(process.exitValue()).isEqualTo(1);
        assertThat(process.errorReader().lines()).contains("what Maven said", "tactus: the build failed.");
    }

    @ParameterizedTest
    @CsvSource({"1.8.0_432-b06, 8", "11.0.25+9, 11", "16+36, 16"})
    void aJavaThatIsTooOldIsNamedBeforeAnythingIsBuilt(String version, int feature) throws Exception {
        write(
                directory.resolve("version"),
                "NOTE: Picked up JDK_JAVA_OPTIONS\njava full version \"" + version + "\"\n");

        Process process = launch();

        assertThat(finish(process)).isEmpty();
        assertThat(process.exitValue()).isEqualTo(1);
        assertThat(process.errorReader().readLine())
                .contains("is Java " + feature + ", which is too old", "17 or newer");
        assertThat(directory.resolve("builds")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"openjdk full version \"25+36\"", "openjdk full version \"100-ea\"", "another wording"})
    void anyOtherJavaIsTried(String answer) throws Exception {
        write(directory.resolve("version"), answer);

        assertThat(finish(launch())).endsWith("one");
    }

    private Process launch() throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(directory.resolve("link").toString(), "two words").directory(directory.toFile());
        builder.environment().merge("PATH", directory.resolve("bin").toString(), (path, bin) -> bin + ":" + path);
        builder.environment().put("JAVA_HOME", directory.resolve("jdk").toString());
        builder.environment().put("JAVA_OPTS", "-Dx=* -Xmx1g");
        return builder.start();
    }

    private static List<String> finish(Process process) throws IOException, InterruptedException {
        process.getOutputStream().close();
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        return process.inputReader().lines().toList();
    }

    private int builds() throws IOException {
        return Files.readAllLines(directory.resolve("builds")).size();
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.setPosixFilePermissions(
                Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
    }
}

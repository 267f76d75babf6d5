package dev.tactus.internal.reload;

import static dev.tactus.internal.reload.ConfigWatcher.INCOMPLETE_SETTLE_NS;
import static dev.tactus.internal.reload.ConfigWatcher.SETTLE_NS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.config.SettingsLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real files, edited in the ways that people and programs do, on a clock of the test's own. */
class ConfigWatcherTest {
    private static final long STEP_NS = 100_000_000;

    private final Map<String, String> environment = new HashMap<>();
    private final List<Integer> rates = new ArrayList<>();
    private final List<String> said = new ArrayList<>();
    private Path file;
    private ConfigWatcher watch;
    private long nowNs;

    @BeforeEach
    void writeFile(@TempDir Path directory) throws IOException {
        file = Files.writeString(directory.resolve("tactus.conf"), "port = 1000\ntick-rate = 30\n");
    }

    @Test
    void anUntouchedFileAndANewCommentSayNothing() throws IOException {
        start();
        Files.writeString(file, "# Ours\ntick-rate = 30\nport = 1000\nmax-players = 16\n");

        assertThat(after(2 * INCOMPLETE_SETTLE_NS)).isEmpty();
        assertThat(rates).isEmpty();
    }

    @Test
    void anEditOfTheSameSizeAndTimeIsSeen() throws IOException {
        start();
        FileTime time = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(Files.writeString(file, "port = 1000\ntick-rate = 40\n"), time);

        assertThat(after(2 * SETTLE_NS)).singleElement().asString().contains("40 ticks");
        assertThat(rates).containsExactly(40);
    }

    @Test
    void anEditorMayMoveTheFileAwayAndWriteAnother() throws IOException {
        start();
        Files.move(file, file.resolveSibling("backup"));
        assertThat(after(INCOMPLETE_SETTLE_NS / 2)).isEmpty();
        Files.move(Files.writeString(file.resolveSibling("new"), "port = 1000\r\ntick-rate = 20\r\n"), file);

        assertThat(after(2 * INCOMPLETE_SETTLE_NS)).hasSize(1);
        assertThat(rates).containsExactly(20);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Links need a privilege there")
    void aLinkMayBeTurnedToAnotherFile() throws IOException {
        Path first = Files.move(file, file.resolveSibling("first"));
        Files.createSymbolicLink(file, first);
        start();
        Path second = Files.writeString(file.resolveSibling("second"), "port = 1000\ntick-rate = 50\n");
        Files.move(Files.createSymbolicLink(file.resolveSibling("link"), second), file, StandardCopyOption.ATOMIC_MOVE);

        after(2 * SETTLE_NS);

        assertThat(rates).containsExactly(50);
    }

    @Test
    void noPartOfAFileThatIsWrittenSlowlyIsTakenForTheWhole() throws IOException {
        start();
        String text = "# Ours\nport = 1000\ntick-rate = 128\n";
        for (int end = 0; end < text.length(); end++) {
            Files.writeString(file, text.substring(0, end));
            assertThat(after(INCOMPLETE_SETTLE_NS - 2 * STEP_NS))
                    .as(text.substring(0, end))
                    .isEmpty();
        }
        Files.writeString(file, text);

        after(2 * SETTLE_NS);

        assertThat(rates).containsExactly(128);
    }

    @Test
    void aBadEditIsReportedOnceAndNoneOfItIsUsed() throws IOException {
        start();
        Files.writeString(file, "port = 1000\ntick-rate = 40\nmax-player = 3\n");

        assertThat(after(5 * INCOMPLETE_SETTLE_NS)).singleElement().asString().contains("tactus.conf:3", "max-players");
        assertThat(rates).isEmpty();

        Files.writeString(file, "port = 1000\ntick-rate = 40");
        after(2 * INCOMPLETE_SETTLE_NS);
        assertThat(rates).containsExactly(40);
    }

    @Test
    void aFileThatIsGoneEmptyOrADirectoryChangesNothing() throws IOException {
        start();

        Files.writeString(file, "");
        assertThat(after(2 * INCOMPLETE_SETTLE_NS)).singleElement().asString().contains("is empty");
        Files.delete(file);
        assertThat(after(2 * INCOMPLETE_SETTLE_NS)).singleElement().asString().contains("is gone");
        Files.createDirectory(file);
        assertThat(after(2 * INCOMPLETE_SETTLE_NS)).singleElement().asString().contains("not a file");
        assertThat(rates).isEmpty();
    }

    @Test
    void aFileMayBeMadeLaterAndItsLineRemovedAgain() throws IOException {
        Files.delete(file);
        start();

        Files.writeString(file, "tick-rate = 20\n");
        after(2 * SETTLE_NS);
        Files.writeString(file, "#tick-rate = 20\n");
        after(2 * INCOMPLETE_SETTLE_NS);

        assertThat(rates).containsExactly(20, 60);
    }

    @Test
    void anEditOfAnOverriddenKeyNamesWhatOverridesIt() throws IOException {
        environment.put("TACTUS_TICK_RATE", "90");
        start();
        Files.writeString(file, "port = 1000\ntick-rate = 40\n");

        assertThat(after(2 * SETTLE_NS)).singleElement().asString().contains("no effect", "TACTUS_TICK_RATE");
        assertThat(rates).isEmpty();
    }

    @Test
    void keysThatNeedARestartAreNamedWithoutTheirValuesAndHoldNothingUp() throws IOException {
        start();
        Files.writeString(file, "port = 2000\ntick-rate = 40\npassword = hunter2\n");

        assertThat(after(2 * SETTLE_NS))
                .hasSize(2)
                .last()
                .asString()
                .contains("port, password", "restart")
                .doesNotContain("hunter2");
        assertThat(rates).containsExactly(40);

        Files.writeString(file, "port = 1000\ntick-rate = 40\n");
        assertThat(after(2 * INCOMPLETE_SETTLE_NS)).isEmpty();
    }

    @Test
    void anEditOfAnIncludedFileIsSeen() throws IOException {
        environment.put("PORT", "1000");
        Path base = Files.writeString(file.resolveSibling("base.conf"), "tick-rate = 30\n");
        Files.writeString(file, "include \"base.conf\"\nport = ${PORT}\n");
        start();
        Files.writeString(base, "tickRate = 40Hz\n");

        assertThat(after(2 * SETTLE_NS)).singleElement().asString().contains("40 ticks");
        assertThat(rates).containsExactly(40);
    }

    @Test
    void aMissingIncludeIsReportedOnceAndReadWhenItAppears() throws IOException {
        start();
        Files.writeString(file, "port = 1000\ntick-rate = 30\ninclude \"later.conf\"\n");
        assertThat(after(5 * INCOMPLETE_SETTLE_NS)).singleElement().asString().contains("later.conf", "no such file");

        Files.writeString(file.resolveSibling("later.conf"), "tick-rate = 50\n");
        after(2 * SETTLE_NS);

        assertThat(rates).containsExactly(50);
    }

    private void start() {
        ConfigWatcher.Source source =
                new ConfigWatcher.Source(file, new SettingsLoader().known(), environment, this::load);
        IntConsumer setTickRate = rate -> {
            rates.add(rate);
            said.add(rate + " ticks");
        };
        watch = new ConfigWatcher(source, load(), setTickRate, said::add, nowNs);
        assertThat(after(2 * INCOMPLETE_SETTLE_NS)).isEmpty();
    }

    private Settings load() {
        SettingsLoader loader = new SettingsLoader();
        return (Files.exists(file) ? loader.file(file, environment) : loader)
                .environment(environment)
                .load();
    }

    /** Lets time pass, and returns what was said in it. */
    private List<String> after(long timeNs) {
        said.clear();
        for (long endNs = nowNs + timeNs; nowNs < endNs; nowNs += STEP_NS) {
            watch.check(nowNs);
        }
        return List.copyOf(said);
    }
}

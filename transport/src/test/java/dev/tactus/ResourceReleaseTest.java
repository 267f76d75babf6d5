package dev.tactus;

import static dev.tactus.rig.LoopbackMatch.SETTINGS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tactus.config.Settings;
import dev.tactus.config.Threading;
import dev.tactus.match.Client;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.LoopbackMatch;
import dev.tactus.rig.TestResources;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@EnabledOnOs(value = OS.LINUX, disabledReason = "It reads /proc")
class ResourceReleaseTest {
    private static final int MIB = 1 << 20;

    @RegisterExtension
    final TestResources resources = new TestResources();

    @ParameterizedTest
    @EnumSource(Threading.class)
    void closingReleasesEveryThreadSocketMappingAndFile(Threading threading) {
        // The JDK opens a few descriptors for good the first time that it uses a socket.
        play(threading).close();
        Set<String> before = descriptors();
        LoopbackMatch match = play(threading);
        assertThat(resources.drivers()).allMatch(driver -> TestResources.bytes(driver) < 19 * MIB);
        assertThat(threads()).isNotEmpty();
        assertThat(descriptors()).hasSizeGreaterThan(before.size());

        match.close();

        assertThat(threads()).isEmpty();
        assertThat(descriptors()).isSubsetOf(before);
        assertThat(mappedBytes(resources.directory().toFile())).isZero();
        assertThat(resources.drivers()).isEmpty();
    }

    @Test
    void sixteenPlayersAndTwoHundredJoinsAndLeavesFitIn64MibAndTheSpaceComesBack() {
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS.with(Settings.MAX_PLAYERS, 32)));
        File directory = resources.drivers().get(0);
        long emptyBytes = mappedBytes(directory);
        for (int i = 0; i < 16; i++) {
            match.enter(match.address(), "Resident " + i);
        }
        match.awaitLive();
        match.playUntil("each has one channel", () -> mappedBytes(directory) - emptyBytes < 16 * MIB);
        long residentBytes = mappedBytes(directory);

        long peakBytes = 0;
        for (int wave = 0; wave < 25; wave++) {
            for (int i = 0; i < 8; i++) {
                match.enter(match.address(), "Guest " + i);
            }
            match.awaitLive();
            peakBytes = Math.max(peakBytes, mappedBytes(directory));
            List.copyOf(match.clients.subList(16, 24)).forEach(match::leave);
        }

        Client<CommandDigestGame> resident = match.clients.get(0);
        match.playUntil("all guests have left", () -> resident.state().leaves == 200);
        match.playUntil("the space is back", () -> mappedBytes(directory) == residentBytes);
        assertThat(TestResources.bytes(directory)).isEqualTo(residentBytes);
        assertThat(peakBytes).isBetween(residentBytes + MIB, 64L * MIB);
    }

    private LoopbackMatch play(Threading threading) {
        LoopbackMatch match = resources.own(new LoopbackMatch(SETTINGS.with(Settings.THREADING, threading)));
        match.send(match.join("Ada"), new byte[] {1});
        match.assertAllAgree();
        return match;
    }

    private static List<String> threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> name.matches("(tactus|aeron|async-executor).*"))
                .toList();
    }

    /** The open sockets, selectors and files of drivers. */
    private static Set<String> descriptors() {
        Set<String> targets = new HashSet<>();
        for (File link : Objects.requireNonNull(new File("/proc/self/fd").listFiles())) {
            try {
                String target = Files.readSymbolicLink(link.toPath()).toString();
                if (target.matches("(socket|anon_inode):.*|.*tactus-aeron.*")) {
                    targets.add(link.getName() + " " + target);
                }
            } catch (IOException e) {
                // The descriptor of the listing itself is closed by now.
            }
        }
        return targets;
    }

    /** A deleted file keeps its space while it is mapped, so this counts mappings and not the directory's entries. */
    private static long mappedBytes(File directory) {
        Map<String, Long> sizes = new HashMap<>();
        try {
            for (String line : Files.readAllLines(Path.of("/proc/self/maps"))) {
                if (line.contains(directory.getName())) {
                    String[] fields = line.split("[- ]+", 3);
                    String file = line.substring(line.indexOf('/')).replace(" (deleted)", "");
                    sizes.merge(file, Long.parseLong(fields[1], 16) - Long.parseLong(fields[0], 16), Math::max);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sizes.values().stream().mapToLong(Long::longValue).sum();
    }
}

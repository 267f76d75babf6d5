package dev.tactus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tactus.match.Client;
import dev.tactus.rig.CommandDigestGame;
import dev.tactus.rig.LoopbackMatch;
import dev.tactus.rig.TestJvm;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Steps the wall clock of one JVM with libfaketime, where that is installed. */
class WallClockTest {
    @Test
    void playGoesOnWhenTheWallClockStepsForwardsAndBack(@TempDir Path directory) throws Exception {
        Optional<Path> library = Stream.of("x86_64-linux-gnu", "aarch64-linux-gnu", "")
                .map(architecture -> Path.of("/usr/lib", architecture, "faketime", "libfaketimeMT.so.1"))
                .filter(Files::exists)
                .findFirst();
        assumeTrue(library.isPresent(), "libfaketime is not installed");
        Path offset = Files.writeString(directory.resolve("offset"), "+0");
        Map<String, String> environment = Map.of(
                "LD_PRELOAD", library.get().toString(),
                "FAKETIME_TIMESTAMP_FILE", offset.toString(),
                "FAKETIME_NO_CACHE", "1",
                "FAKETIME_DONT_FAKE_MONOTONIC", "1",
                "FAKETIME_FORCE_MONOTONIC_FIX", "0");

        Process match = TestJvm.start(Match.class, environment, offset.toString());
        try {
            assertThat(match.waitFor(2, TimeUnit.MINUTES)).isTrue();
            String output = new String(match.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(match.exitValue()).as(output).isZero();
        } finally {
            match.destroyForcibly();
        }
    }

    static final class Match {
        private Match() {}

        public static void main(String[] arguments) throws IOException {
            Path offset = Path.of(arguments[0]);
            long startMs = System.currentTimeMillis();
            long startNs = System.nanoTime();
            try (LoopbackMatch match = new LoopbackMatch(LoopbackMatch.SETTINGS)) {
                Client<CommandDigestGame> ada = match.join("Ada");
                for (long seconds : new long[] {120, 120 - 3600}) {
                    Path next = Files.writeString(offset.resolveSibling("next"), (seconds > 0 ? "+" : "") + seconds);
                    Files.move(next, offset, StandardCopyOption.ATOMIC_MOVE);
                    long steppedMs = System.currentTimeMillis() - startMs - (System.nanoTime() - startNs) / 1_000_000;
                    assertThat(steppedMs).isCloseTo(seconds * 1000, within(30_000L));

                    match.send(ada, new byte[] {1});
                    match.join("After " + seconds);
                    match.assertAllAgree();
                }
                assertThat(ada.state().leaves).isZero();
            }
        }
    }
}

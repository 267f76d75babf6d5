package dev.tactus.scenario;

import static java.time.Duration.ofNanos;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Has players send commands at random times, 15 a second each, and times each until its sender steps it. */
final class CommandLatencies {
    private static final long MEAN_GAP_NS = 1000 * ServerFixture.MS / 15;

    private record Sent(ScenarioClient player, String text, long timeNs) {}

    private final ServerFixture fixture;
    private final List<Sent> sent = new ArrayList<>();

    /** Plans the commands from now on. The caller lets the time pass. */
    CommandLatencies(ServerFixture fixture, Duration length, List<ScenarioClient> players) {
        this.fixture = fixture;
        long nowNs = fixture.network.elapsedNs();
        SplittableRandom random = new SplittableRandom(nowNs);
        for (ScenarioClient player : players) {
            for (long left = length.toNanos() / MEAN_GAP_NS; left > 0; left--) {
                long delayNs = random.nextLong(length.toNanos());
                Sent command =
                        new Sent(player, Long.toString(nowNs + delayNs, 36) + player.client.player(), nowNs + delayNs);
                sent.add(command);
                player.node.after(ofNanos(delayNs), () -> player.send(command.text()));
            }
        }
    }

    /** Plays for so long, and returns the 99th percentile in milliseconds. */
    static double measure(ServerFixture fixture, Duration length, List<ScenarioClient> players) {
        CommandLatencies latencies = new CommandLatencies(fixture, length, players);
        fixture.network.run(length);
        return latencies.p99Ms();
    }

    /** Lets the last commands arrive, and requires that every one has. */
    double p99Ms() {
        fixture.run(1500);
        assertThat(sent).allMatch(command -> command.player().log.appliedNs.containsKey(command.text()));
        long[] sorted = sent.stream()
                .mapToLong(
                        command -> command.player().log.appliedNs.getOrDefault(command.text(), 0L) - command.timeNs())
                .sorted()
                .toArray();
        return (double) sorted[(int) Math.ceil(0.99 * sorted.length) - 1] / ServerFixture.MS;
    }
}

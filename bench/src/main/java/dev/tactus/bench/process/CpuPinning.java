package dev.tactus.bench.process;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Keeps load generators on half of the cores, so that they cannot take all of the server's. The server may run anywhere.
 *
 * @param cores the numbers of those that the generators get, or none if they cannot be pinned here
 */
public record CpuPinning(List<Integer> cores) {
    /** The pinning that this machine allows. There is none without Linux, {@code taskset} and at least two cores. */
    public static CpuPinning here() {
        boolean hasTool = Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, "taskset")));
        return JvmFootprint.linuxStatus("Cpus_allowed_list")
                .filter(list -> hasTool)
                .map(CpuPinning::upperHalfOf)
                .orElse(new CpuPinning(List.of()));
    }

    /** Pins to the upper half of a list of cores such as {@code 0-3,8}. */
    static CpuPinning upperHalfOf(String list) {
        List<Integer> all = parseList(list);
        return new CpuPinning(all.subList((all.size() + 1) / 2, all.size()));
    }

    static List<Integer> parseList(String list) {
        return Arrays.stream(list.split(",", -1))
                .map(range -> range.split("-", -1))
                .flatMap(ends -> IntStream.rangeClosed(
                                Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
                        .boxed())
                .toList();
    }

    /** How many cores the generators can use. */
    public int available() {
        return cores.isEmpty() ? Runtime.getRuntime().availableProcessors() : cores.size();
    }

    /** A sentence that describes the pinning in a report. */
    public String describe() {
        return cores.isEmpty()
                ? "The load generator shares all cores with the server."
                : "The load generator is pinned to " + (cores.size() == 1 ? "core " : "cores ") + list() + ".";
    }

    List<String> wrapper() {
        return cores.isEmpty() ? List.of() : List.of("taskset", "-c", list());
    }

    private String list() {
        return cores.stream().map(String::valueOf).collect(Collectors.joining(","));
    }
}

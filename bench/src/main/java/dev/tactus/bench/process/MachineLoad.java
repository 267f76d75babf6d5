package dev.tactus.bench.process;

import dev.tactus.bench.harness.RowProblems;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Linux's running totals for the cores that this process may use, in its ticks of 10 ms.
 *
 * @param worked by all programs, and taken by the hypervisor for other guests
 * @param notWorked idle or in interrupts, most of which a benchmark's own datagrams cause
 * @param own worked by this process and those that it started, alive or not
 */
public record MachineLoad(long atNs, int cores, long worked, long notWorked, long own) {
    private static final long TICK_NS = 10_000_000;

    /** Over a shorter time, the 10 ms ticks are too coarse to judge by. */
    private static final long MIN_SPAN_NS = 500_000_000;

    private static final double BUSY_PERCENT = 25;

    /**
     * The limit on other programs' share when the cores are nearly full, where even a little competes with the
     * benchmark.
     */
    private static final double BUSY_PERCENT_WHEN_FULL = 10;

    private static final double FULL_PERCENT = 90;

    /** The totals now, or nothing on another system. */
    public static Optional<MachineLoad> now() {
        long own = ProcessHandle.current()
                        .descendants()
                        .mapToLong(child -> ticksOf(child.pid()))
                        .sum()
                + ticksOf(ProcessHandle.current().pid());
        try {
            List<String> stat = Files.readAllLines(Path.of("/proc/stat"));
            return JvmFootprint.linuxStatus("Cpus_allowed_list")
                    .map(list -> parse(System.nanoTime(), stat, CpuPinning.parseList(list), own));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** From the lines of {@code /proc/stat}. */
    static MachineLoad parse(long atNs, List<String> stat, List<Integer> allowed, long own) {
        int cores = 0;
        long worked = 0;
        long notWorked = 0;
        for (String line : stat) {
            String[] words = line.split(" +", -1);
            if (words[0].matches("cpu\\d+") && allowed.contains(Integer.valueOf(words[0].substring(3)))) {
                // The columns are user, nice, system, idle, iowait, irq, softirq and steal.
                cores++;
                worked += sum(words, 1, 4) + sum(words, 8, 9);
                notWorked += sum(words, 4, 8);
            }
        }
        return new MachineLoad(atNs, cores, worked, notWorked, own);
    }

    /**
     * Says if other programs took too much CPU time since an earlier reading. Otherwise it returns the empty string.
     */
    public String problemSince(MachineLoad earlier) {
        long spanNs = atNs - earlier.atNs;
        if (spanNs < MIN_SPAN_NS || cores == 0) {
            return "";
        }
        double capacity = (double) spanNs * cores / TICK_NS;
        // Linux samples busy time at its timer interrupt, which can overcount a periodic load. Idle time is exact, so
        // it caps the estimate.
        double used = Math.min((double) (worked - earlier.worked), capacity - (double) (notWorked - earlier.notWorked));
        double othersPercent = 100 * (used - (double) (own - earlier.own)) / capacity;
        boolean isFull = 100 * used / capacity >= FULL_PERCENT;
        return othersPercent < (isFull ? BUSY_PERCENT_WHEN_FULL : BUSY_PERCENT)
                ? ""
                : RowProblems.busy(String.format(Locale.ROOT, "other work took %.0f%% of its CPU time", othersPercent));
    }

    /**
     * The CPU time of a process and its ended children. It is 0 for a process that has ended, which its parent then
     * counts.
     */
    private static long ticksOf(long pid) {
        try {
            String stat = Files.readString(Path.of("/proc/" + pid + "/stat"), StandardCharsets.ISO_8859_1);
            // After the name, utime, stime, cutime and cstime are the 12th to 15th fields.
            return sum(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1), 11, 15);
        } catch (IOException e) {
            return 0;
        }
    }

    private static long sum(String[] numbers, int from, int to) {
        return Arrays.stream(numbers, from, to).mapToLong(Long::parseLong).sum();
    }
}

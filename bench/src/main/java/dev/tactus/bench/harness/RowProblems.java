package dev.tactus.bench.harness;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Builds and searches the text that says why a row is invalid. Problems are separated by "; ", and the empty string
 * means none.
 */
public final class RowProblems {
    private static final String DESYNCS = "desyncs";
    private static final String BUSY = "the machine was busy: ";
    private static final Pattern DESYNCS_ENTRY = Pattern.compile("(^|; )" + DESYNCS + ": \\d+($|; )");

    private static final int MIN_SPIN_PERCENT = 90;

    private RowProblems() {}

    /** Joins problems, leaving out empty and repeated ones. */
    public static String all(String... problems) {
        return Arrays.stream(problems)
                .flatMap(p -> Arrays.stream(p.split("; ", -1)))
                .filter(p -> !p.isEmpty())
                .distinct()
                .collect(Collectors.joining("; "));
    }

    /** A problem with its count, such as "inputs lost: 3", or the empty string if the count is 0. */
    public static String count(long times, String what) {
        return times == 0 ? "" : what + ": " + times;
    }

    /** A problem if there was a desync, in the form that {@link #hasDesync} finds. */
    public static String desyncs(long times) {
        return count(times, DESYNCS);
    }

    /** Whether one of these problems came from {@link #desyncs}. A message that only quotes the word does not count. */
    public static boolean hasDesync(String problems) {
        return DESYNCS_ENTRY.matcher(problems).find();
    }

    /** The problem of a row that did not have the machine to itself. */
    public static String busy(String evidence) {
        return BUSY + evidence;
    }

    /** Whether one of these problems came from {@link #busy}. */
    public static boolean hasBusy(String problems) {
        return !withoutBusy(problems).equals(all(problems));
    }

    /** The problems that did not come from {@link #busy}. */
    public static String withoutBusy(String problems) {
        return all(Arrays.stream(problems.split("; ", -1))
                .filter(problem -> !problem.startsWith(BUSY))
                .toArray(String[]::new));
    }

    /** A problem if threads that spin did not get a core each, whether other work or a CPU quota kept them from it. */
    public static String starved(int spinningThreads, double cpuPercent) {
        return cpuPercent >= MIN_SPIN_PERCENT * spinningThreads
                ? ""
                : busy("spinning threads got " + Math.round(cpuPercent) + "% CPU of the " + 100 * spinningThreads
                        + "% that they need");
    }

    /** A problem if no sample was taken. */
    public static String unlessMeasured(long samples) {
        return samples > 0 ? "" : "no input was measured";
    }
}

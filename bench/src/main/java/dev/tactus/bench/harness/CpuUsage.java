package dev.tactus.bench.harness;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * The processor time that this JVM had used at one moment, or that it used between two.
 *
 * @param wallNs the moment, or the time between the two
 * @param processNs of the whole process, the compiler included, which the system may count in steps of 10 ms
 * @param collectorNs the pauses of the garbage collector
 * @param threads by id, of the Java threads that were alive at the later moment
 */
public record CpuUsage(long wallNs, long processNs, long collectorNs, Map<Long, Used> threads) {
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    /** One thread's time. */
    public record Used(String name, long ns) {}

    /** Reads only the whole process's CPU time, which pauses no thread. */
    public static CpuUsage ofProcess() {
        return new CpuUsage(System.nanoTime(), SYSTEM.getProcessCpuTime(), 0, Map.of());
    }

    /** Reads the CPU time of the process, of each thread and of the garbage collector. */
    public static CpuUsage now() {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        Map<Long, Used> threads = new HashMap<>();
        for (ThreadInfo info : bean.getThreadInfo(bean.getAllThreadIds())) {
            long ns = info == null ? -1 : bean.getThreadCpuTime(info.getThreadId());
            if (info != null && ns >= 0) {
                threads.put(info.getThreadId(), new Used(info.getThreadName(), ns));
            }
        }
        long collectorMs = ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
        return new CpuUsage(System.nanoTime(), SYSTEM.getProcessCpuTime(), collectorMs * 1_000_000, threads);
    }

    /** What was used between an earlier reading and this one. */
    public CpuUsage since(CpuUsage earlier) {
        Map<Long, Used> used = new HashMap<>();
        threads.forEach((id, now) -> {
            Used before = earlier.threads.get(id);
            used.put(id, new Used(now.name(), now.ns() - (before == null ? 0 : before.ns())));
        });
        return new CpuUsage(
                wallNs - earlier.wallNs, processNs - earlier.processNs, collectorNs - earlier.collectorNs, used);
    }

    /** The whole process's share of one core. */
    public double processPercent() {
        return percent(processNs);
    }

    /** The share of one core that the threads with certain names took. */
    public double threadsPercent(Predicate<String> named) {
        return percent(times(named).sum());
    }

    /** The share of one core that the busiest thread took. */
    public double busiestPercent() {
        return percent(times(name -> true).max().orElse(0));
    }

    /** The time of every Java thread and of the collector, which leaves out the compiler. */
    public long workNs() {
        return times(name -> true).sum() + collectorNs;
    }

    /** The share of one core that {@link #workNs} leaves out, which is nearly all the JIT compiler's. */
    public double compilerPercent() {
        return percent(Math.max(0, processNs - workNs()));
    }

    private LongStream times(Predicate<String> named) {
        return threads.values().stream().filter(used -> named.test(used.name())).mapToLong(Used::ns);
    }

    private double percent(long ns) {
        return wallNs == 0 ? 0 : 100.0 * ns / wallNs;
    }
}

package dev.tactus.bench.process;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.tactus.internal.aeron.DriverDirectory;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The memory, threads and file descriptors that a JVM uses. A figure that the system does not give is -1.
 *
 * @param heapBytes as a full collection left it
 * @param directBytes of direct buffers
 * @param directoryBytes of Aeron's files, logs and counters, whether touched or not
 * @param residentBytes all that is in physical memory, the JVM's own included
 */
public record JvmFootprint(
        long heapBytes, long directBytes, long directoryBytes, long residentBytes, long threads, long descriptors) {
    /** Measures this JVM, after a full garbage collection. */
    static JvmFootprint measure() {
        System.gc();
        return new JvmFootprint(
                ManagementFactory.getMemoryPoolMXBeans().stream()
                        .filter(pool -> pool.getType() == MemoryType.HEAP)
                        .map(MemoryPoolMXBean::getCollectionUsage)
                        .filter(Objects::nonNull)
                        .mapToLong(MemoryUsage::getUsed)
                        .sum(),
                ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                        .filter(pool -> pool.getName().equals("direct"))
                        .mapToLong(BufferPoolMXBean::getMemoryUsed)
                        .sum(),
                ownDirectoryBytes(),
                linuxStatus("VmRSS")
                        .map(text -> Long.parseLong(text.replace("kB", "").strip()) << 10)
                        .orElse(-1L),
                ManagementFactory.getThreadMXBean().getThreadCount(),
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                        ? unix.getOpenFileDescriptorCount()
                        : -1);
    }

    /** Heap, direct buffers and Aeron's files. */
    public long heldBytes() {
        return heapBytes + directBytes + directoryBytes;
    }

    static Optional<String> linuxStatus(String key) {
        try (Stream<String> lines = Files.lines(Path.of("/proc/self/status"))) {
            return lines.filter(line -> line.startsWith(key + ":"))
                    .map(line -> line.substring(key.length() + 1).strip())
                    .findFirst();
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    private static long ownDirectoryBytes() {
        File[] own = DriverDirectory.parent()
                .toFile()
                .listFiles((parent, name) -> name.startsWith(DriverDirectory.OWN_PREFIX));
        return own == null
                ? 0
                : Arrays.stream(own).mapToLong(JvmFootprint::bytes).sum();
    }

    /** A file that Aeron deletes meanwhile counts as empty. */
    private static long bytes(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Arrays.stream(children).mapToLong(JvmFootprint::bytes).sum();
    }
}

package dev.tactus.bench.micro;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The times of an earlier run, each as a multiple of that run's calibration loop, so that machines compare. */
record MicroBaseline(Map<String, Double> relativeTimes) {
    static final MicroBaseline NONE = new MicroBaseline(Map.of());

    private static final int MAX_BYTES = 1 << 20;

    private record Line(@Nullable String event, @Nullable String name, double nsPerOp) {}

    /** Reads JSON Lines. A row that could not be measured has no time, and is left out. */
    static MicroBaseline read(Path file) {
        Map<String, Double> timesNs = new HashMap<>();
        List<String> lines = text(file).lines().toList();
        Gson gson = new Gson();
        for (int i = 0; i < lines.size(); i++) {
            try {
                Line line = gson.fromJson(lines.get(i), Line.class);
                if (line != null && "result".equals(line.event()) && line.name() != null && line.nsPerOp() > 0) {
                    timesNs.put(line.name(), line.nsPerOp());
                }
            } catch (JsonParseException | NumberFormatException e) {
                throw unusable(file, "line " + (i + 1) + " is not from `bench micro --json`");
            }
        }
        Double calibrationNs = timesNs.remove(MicroBench.CALIBRATION);
        if (calibrationNs == null || timesNs.isEmpty()) {
            throw unusable(file, "it needs the calibration row of `bench micro --json` and at least one other");
        }
        timesNs.replaceAll((name, ns) -> ns / calibrationNs);
        return new MicroBaseline(timesNs);
    }

    /** Null if either run lacks the time. */
    @Nullable
    Double slowdownPercent(String name, double relativeTime) {
        Double before = relativeTimes.get(name);
        return before == null || Double.isNaN(relativeTime) ? null : Double.valueOf(100 * (relativeTime / before - 1));
    }

    private static String text(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw unusable(file, "it is larger than 1 MiB");
            }
            return new String(bytes, StandardCharsets.UTF_8);
        } catch (NoSuchFileException e) {
            throw unusable(file, "there is no such file");
        } catch (IOException e) {
            throw unusable(file, "it cannot be read (" + e.getMessage() + ")");
        }
    }

    private static IllegalArgumentException unusable(Path file, String why) {
        return new IllegalArgumentException("Cannot use " + file + " as a baseline: " + why);
    }
}

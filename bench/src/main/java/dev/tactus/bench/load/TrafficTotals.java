package dev.tactus.bench.load;

import dev.tactus.bench.harness.TimeWindow;
import dev.tactus.match.Statistics;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.HdrHistogram.Histogram;

/** What a load generator's clients had sent and received at some time. */
record TrafficTotals(long atNs, long datagramsUp, long bytesUp, long bytesDown) {
    static final TrafficTotals NONE = new TrafficTotals(0, 0, 0, 0);

    /** The sums over some clients, now. */
    static <C> TrafficTotals of(List<C> clients, ToLongFunction<C> datagramsUp, Function<C, Statistics> statistics) {
        List<Statistics> each = clients.stream().map(statistics).toList();
        return new TrafficTotals(
                System.nanoTime(),
                clients.stream().mapToLong(datagramsUp).sum(),
                each.stream().mapToLong(Statistics::bytesUp).sum(),
                each.stream().mapToLong(Statistics::bytesDown).sum());
    }

    /** A result with the rates since earlier totals. */
    LoadResult since(TrafficTotals mark, Histogram latencyNs, Histogram sendLagNs, long joins, String problem) {
        double seconds = new TimeWindow(mark.atNs, atNs).seconds();
        return new LoadResult(
                latencyNs,
                sendLagNs,
                new LoadResult.Flow((datagramsUp - mark.datagramsUp) / seconds, (bytesUp - mark.bytesUp) / seconds),
                (bytesDown - mark.bytesDown) / seconds,
                joins,
                problem);
    }
}

package dev.tactus.internal.server.room;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;

/**
 * Holds the host's calls that cannot take effect yet. A command may have to wait for space in the sequencer, and a
 * start for the end of the last match. Other calls overtake waiting commands, because those may be waiting for a call
 * of {@code resume}. No call overtakes a start: it is meant for the new match.
 */
final class HostCallQueue {
    /** Carries calls out. */
    interface Target {
        /** Returns false if the call has to wait. It is then offered again. */
        boolean apply(HostCall call, long nowNs);
    }

    private final Deque<HostCall> waiting = new ArrayDeque<>();
    private final Target target;
    private final Consumer<HostCall> onDone;
    private int waitingStarts;

    HostCallQueue(Target target, Consumer<HostCall> onDone) {
        this.target = target;
        this.onDone = onDone;
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Whether an end or a start is waiting. The current match must then tick, even if it is paused. */
    boolean hasEnding() {
        return !waiting.isEmpty()
                && waiting.stream().anyMatch(call -> call instanceof HostCall.End || call instanceof HostCall.Start);
    }

    /** Whether a start is waiting with no end ahead of it. */
    boolean startsBeforeEnding() {
        return hasStart()
                && waiting.stream()
                        .takeWhile(call -> !(call instanceof HostCall.Start))
                        .noneMatch(HostCall.End.class::isInstance);
    }

    boolean hasStart() {
        return waitingStarts > 0;
    }

    /** The commands that are waiting, in order. */
    Stream<DirectBuffer> commands() {
        return waiting.stream()
                .flatMap(call -> call instanceof HostCall.Send send ? Stream.of(send.command()) : Stream.empty());
    }

    void add(HostCall call, long nowNs) {
        if (call.isOrdered() || waitingStarts > 0) {
            waitingStarts += call instanceof HostCall.Start ? 1 : 0;
            waiting.add(call);
        } else {
            applyNow(call, nowNs);
        }
    }

    /** Carries out waiting calls as far as it can. */
    void drain(long nowNs) {
        while (!waiting.isEmpty() && target.apply(waiting.element(), nowNs)) {
            HostCall done = waiting.remove();
            onDone.accept(done);
            if (done instanceof HostCall.Start) {
                waitingStarts--;
                applyUnorderedUpToNextStart(nowNs);
            }
        }
    }

    private void applyUnorderedUpToNextStart(long nowNs) {
        for (Iterator<HostCall> calls = waiting.iterator(); calls.hasNext(); ) {
            HostCall call = calls.next();
            if (call instanceof HostCall.Start) {
                return;
            } else if (!call.isOrdered()) {
                calls.remove();
                applyNow(call, nowNs);
            }
        }
    }

    private void applyNow(HostCall call, long nowNs) {
        target.apply(call, nowNs);
        onDone.accept(call);
    }
}

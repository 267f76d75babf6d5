package dev.tactus.cli.inspect;

import dev.tactus.internal.codec.RecordHeaderDecoder;
import dev.tactus.internal.stream.StreamBuffer;
import dev.tactus.internal.wire.Protocol;
import dev.tactus.internal.wire.ShortForm;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Puts the segments of one traced stream in order, and cuts them into messages. */
final class TraceStreamReassembler {
    /** More than a sender may have in flight. If this much is waiting, the trace has lost a segment for good. */
    private static final int MAX_WAITING_BYTES = 2 * Protocol.BUNDLE_WINDOW_BYTES;

    private final NavigableMap<Long, byte[]> waiting = new TreeMap<>();
    private final int id;
    private byte[] partial = new byte[0];
    private long end;
    private long waitingBytes;
    private long next;

    /** A stream from a position on, whose messages count from {@code first} unless that is negative. */
    TraceStreamReassembler(long id, long position, long first) {
        this.id = (int) id;
        end = position;
        next = first;
    }

    int id() {
        return id;
    }

    /** The tick of the next message, or a negative number if the trace does not tell. */
    long takeNumber() {
        return next < 0 ? next : next++;
    }

    /** Takes a segment, however often it comes, and returns the messages that it completes. */
    List<DirectBuffer> add(long shortPosition, DirectBuffer segment) {
        long from = ShortForm.widen32(shortPosition, end);
        if (from <= end || waitingBytes < MAX_WAITING_BYTES) {
            byte[] bytes = new byte[segment.capacity()];
            segment.getBytes(0, bytes);
            byte[] known = waiting.getOrDefault(from, new byte[0]);
            if (bytes.length > known.length) {
                waiting.put(from, bytes);
                waitingBytes += bytes.length - known.length;
            }
        }
        ByteArrayOutputStream ordered = new ByteArrayOutputStream();
        ordered.writeBytes(partial);
        while (!waiting.isEmpty() && waiting.firstKey() <= end) {
            Map.Entry<Long, byte[]> first = waiting.pollFirstEntry();
            byte[] bytes = first.getValue();
            int fresh = (int) Math.max(0, first.getKey() + bytes.length - end);
            ordered.write(bytes, bytes.length - fresh, fresh);
            end += fresh;
            waitingBytes -= bytes.length;
        }
        return cut(ordered.toByteArray());
    }

    private List<DirectBuffer> cut(byte[] bytes) {
        List<DirectBuffer> messages = new ArrayList<>();
        UnsafeBuffer all = new UnsafeBuffer(bytes);
        RecordHeaderDecoder header = new RecordHeaderDecoder();
        int offset = 0;
        for (int body = StreamBuffer.HEADER_BYTES;
                body <= bytes.length && header.wrap(all, offset).length() <= bytes.length - body;
                body = offset + StreamBuffer.HEADER_BYTES) {
            messages.add(new UnsafeBuffer(bytes, body, header.length()));
            offset = body + header.length();
        }
        partial = Arrays.copyOfRange(bytes, offset, bytes.length);
        return messages;
    }
}

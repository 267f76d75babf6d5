package dev.tactus.bench.micro;

import dev.tactus.internal.codec.BundleDecoder;
import dev.tactus.internal.codec.BundleEncoder;
import dev.tactus.internal.codec.InputDecoder;
import dev.tactus.internal.codec.InputEncoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The generated codecs alone. */
@State(Scope.Thread)
public class Codecs {
    private final SampleInput[] inputs = SampleInput.sixteen();
    private final UnsafeBuffer buffer = new UnsafeBuffer(new byte[1024]);
    private final UnsafeBuffer payload = new UnsafeBuffer();
    private final MessageHeaderEncoder headerOut = new MessageHeaderEncoder();
    private final MessageHeaderDecoder headerIn = new MessageHeaderDecoder();
    private final InputEncoder inputOut = new InputEncoder();
    private final InputDecoder inputIn = new InputDecoder();
    private final BundleEncoder bundleOut = new BundleEncoder();
    private final BundleDecoder bundleIn = new BundleDecoder();
    private long timeUs;

    /** Gives {@link #inputDecode} something to read. */
    @Setup
    public void encodeFirst() {
        inputEncode();
    }

    /** Frames one input. */
    @Benchmark
    public int inputEncode() {
        SampleInput input = inputs[0];
        return inputOut.wrapAndApplyHeader(buffer, 0, headerOut)
                .type(input.type())
                .timeUs(timeUs++ & 0xFFFF_FFFFL)
                .putPayload(input.payload(), 0, input.payload().capacity())
                .limit();
    }

    /** Reads every field of one input. */
    @Benchmark
    public void inputDecode(Blackhole sink) {
        inputIn.wrapAndApplyHeader(buffer, 0, headerIn);
        sink.consume(inputIn.type());
        sink.consume(inputIn.timeUs());
        inputIn.wrapPayload(payload);
        sink.consume(payload.getInt(0));
    }

    /** Encodes the sample bundle, and returns its size. */
    @Benchmark
    public int bundleEncode16() {
        BundleEncoder.EventsEncoder events = bundleOut.wrap(buffer, 0).eventsCount(inputs.length);
        for (SampleInput input : inputs) {
            events.next()
                    .type(input.type())
                    .player(input.player())
                    .age(input.age())
                    .putPayload(input.payload(), 0, input.payload().capacity());
        }
        return bundleOut.limit();
    }

    /** Encodes the sample bundle and reads every field back, as {@link KryoPeer} does. */
    @Benchmark
    public void sbeRoundTrip16(Blackhole sink) {
        sink.consume(bundleEncode16());
        BundleDecoder.EventsDecoder events = bundleIn.wrap(
                        buffer, 0, BundleDecoder.BLOCK_LENGTH, BundleDecoder.SCHEMA_VERSION)
                .events();
        while (events.hasNext()) {
            sink.consume(events.next().type());
            sink.consume(events.player());
            sink.consume(events.age());
            events.wrapPayload(payload);
            sink.consume(payload.getInt(0));
        }
    }
}

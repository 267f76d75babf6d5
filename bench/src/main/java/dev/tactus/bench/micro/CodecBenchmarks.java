package dev.tactus.bench.micro;

import dev.tactus.internal.codec.InputDecoder;
import dev.tactus.internal.codec.InputEncoder;
import dev.tactus.internal.codec.MessageHeaderDecoder;
import dev.tactus.internal.codec.MessageHeaderEncoder;
import dev.tactus.internal.wire.EventReader;
import dev.tactus.internal.wire.EventWriter;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The codecs alone: the generated ones of an input, and the writer and the reader of a bundle. */
@State(Scope.Thread)
public class CodecBenchmarks {
    private final SampleInput[] inputs = SampleInput.sixteen();
    private final UnsafeBuffer buffer = new UnsafeBuffer(new byte[1024]);
    private final UnsafeBuffer bundle = new UnsafeBuffer();
    private final UnsafeBuffer payload = new UnsafeBuffer();
    private final MessageHeaderEncoder headerOut = new MessageHeaderEncoder();
    private final MessageHeaderDecoder headerIn = new MessageHeaderDecoder();
    private final InputEncoder inputOut = new InputEncoder();
    private final InputDecoder inputIn = new InputDecoder();
    private final EventWriter bundleOut = new EventWriter();
    private final EventReader bundleIn = new EventReader();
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
        bundleOut.begin(buffer);
        for (SampleInput input : inputs) {
            DirectBuffer bytes = input.payload();
            bundleOut.add(input.type(), input.player(), input.age(), bytes, 0, bytes.capacity());
        }
        return bundleOut.finish();
    }

    /** Encodes the sample bundle and reads every field back, as {@link KryoBenchmark} does. */
    @Benchmark
    public void bundleRoundTrip16(Blackhole sink) {
        bundle.wrap(buffer, 0, bundleEncode16());
        bundleIn.begin(bundle);
        while (bundleIn.next()) {
            sink.consume(bundleIn.type());
            sink.consume(bundleIn.player());
            sink.consume(bundleIn.age());
            sink.consume(bundleIn.payload().getInt(0));
        }
    }
}

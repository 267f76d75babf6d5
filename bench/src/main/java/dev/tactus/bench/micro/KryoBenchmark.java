package dev.tactus.bench.micro;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.DefaultArraySerializers.ObjectArraySerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import dev.tactus.internal.codec.EventType;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The sample bundle in Kryo, tuned as its manual advises: registered final classes, no nulls, reused buffers. */
@State(Scope.Thread)
public class KryoBenchmark {
    private final Kryo kryo = new Kryo();
    private final Output out = new Output(1024);
    private final Input in = new Input();
    private final Event[] bundle =
            Arrays.stream(SampleInput.sixteen()).map(Event::of).toArray(Event[]::new);

    /** Public, with public fields, so that Kryo need not use reflection. */
    public static final class Event {
        private static final byte[] NOTHING = {};

        public EventType type = EventType.HELD;
        public int player;
        public int age;
        public byte[] payload = NOTHING;

        private static Event of(SampleInput input) {
            Event event = new Event();
            event.type = input.type();
            event.player = input.player();
            event.age = input.age();
            event.payload = new byte[input.payload().capacity()];
            input.payload().getBytes(0, event.payload);
            return event;
        }
    }

    /** Registers the classes. */
    public KryoBenchmark() {
        kryo.register(EventType.class);
        kryo.register(byte[].class);
        FieldSerializer.FieldSerializerConfig fields = new FieldSerializer.FieldSerializerConfig();
        fields.setFieldsCanBeNull(false);
        fields.setFixedFieldTypes(true);
        kryo.register(Event.class, new FieldSerializer<Event>(kryo, Event.class, fields));
        ObjectArraySerializer array = new ObjectArraySerializer(kryo, Event[].class);
        array.setElementsCanBeNull(false);
        kryo.register(Event[].class, array);
    }

    /** Encodes the sample bundle and reads every field back. */
    @Benchmark
    public void kryoRoundTrip16(Blackhole sink) {
        in.setBuffer(out.getBuffer(), 0, encode());
        for (Event event : kryo.readObject(in, Event[].class)) {
            sink.consume(event.type);
            sink.consume(event.player);
            sink.consume(event.age);
            sink.consume(event.payload[0]);
        }
    }

    int encode() {
        out.reset();
        kryo.writeObject(out, bundle);
        return out.position();
    }
}

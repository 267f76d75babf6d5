package dev.tactus.bench.process;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/**
 * The protocol for calling methods in a child JVM, as lines on its standard streams. A call is a method's name and its
 * one argument, if any, in JSON. An answer starts with {@link #RESULT} or {@link #FAILURE}, to tell it from the JVM's
 * own output.
 */
final class ChildJvmProtocol {
    static final String RESULT = "=> ";
    static final String FAILURE = "=! ";
    static final Gson JSON = new GsonBuilder()
            .serializeSpecialFloatingPointValues()
            .registerTypeAdapter(Histogram.class, (JsonSerializer<Histogram>) (value, type, context) -> write(value))
            .registerTypeAdapter(Histogram.class, (JsonDeserializer<Histogram>) (json, type, context) -> read(json))
            .create();

    private ChildJvmProtocol() {}

    /** Answers the parent until its end of the pipe closes, as it does when the parent dies. */
    static <T> void serve(Class<T> type, T target) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            out.println("\n" + answer(type, target, line));
        }
    }

    private static <T> String answer(Class<T> type, T target, String call) {
        int space = call.indexOf(' ');
        Method method = Arrays.stream(type.getMethods())
                .filter(each -> each.getName().equals(call.substring(0, space)))
                .findAny()
                .orElseThrow();
        Object[] arguments = Arrays.stream(method.getParameterTypes())
                .map(parameter -> JSON.fromJson(call.substring(space), parameter))
                .toArray();
        try {
            return RESULT + JSON.toJson(method.invoke(target, arguments));
        } catch (InvocationTargetException | IllegalAccessException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            return FAILURE + JSON.toJson(cause.getMessage() == null ? cause.toString() : cause.getMessage());
        }
    }

    private static JsonElement write(Histogram histogram) {
        ByteBuffer bytes = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
        int length = histogram.encodeIntoCompressedByteBuffer(bytes);
        return new JsonPrimitive(Base64.getEncoder().encodeToString(Arrays.copyOf(bytes.array(), length)));
    }

    private static Histogram read(JsonElement json) {
        try {
            return Histogram.decodeFromCompressedByteBuffer(
                    ByteBuffer.wrap(Base64.getDecoder().decode(json.getAsString())), 0);
        } catch (DataFormatException e) {
            throw new JsonParseException(e);
        }
    }
}

package dev.tactus.cli.inspect;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.tactus.cli.output.Formats;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import uk.co.real_logic.sbe.ir.Encoding;
import uk.co.real_logic.sbe.ir.Token;
import uk.co.real_logic.sbe.otf.AbstractTokenListener;
import uk.co.real_logic.sbe.otf.Types;

/** Builds one message's JSON from what SBE's on-the-fly decoder finds in it. */
final class SbeJsonBuilder extends AbstractTokenListener {
    /** The {@code semanticType} of hashes and random ids, which a JSON parser would round if they were numbers. */
    private static final String HEX = "hex";

    private final Deque<JsonObject> outer = new ArrayDeque<>();
    private final SbeSchema.BytesDecoder bytesDecoder;
    private JsonObject current = new JsonObject();

    SbeJsonBuilder(SbeSchema.BytesDecoder bytesDecoder) {
        this.bytesDecoder = bytesDecoder;
    }

    JsonObject result() {
        return current;
    }

    @Override
    public void onEncoding(Token field, DirectBuffer buffer, int index, Token type, int version) {
        if (field.version() > version || type.isConstantEncoding()) {
            return;
        }
        Encoding encoding = type.encoding();
        current.add(
                field.name(),
                switch (encoding.primitiveType()) {
                    case FLOAT -> JsonValues.of(buffer.getFloat(index, encoding.byteOrder()));
                    case DOUBLE -> JsonValues.of(buffer.getDouble(index, encoding.byteOrder()));
                    default -> {
                        long value = Types.getLong(buffer, index, encoding);
                        yield HEX.equals(field.encoding().semanticType())
                                ? new JsonPrimitive(Formats.hash(value))
                                : new JsonPrimitive(value);
                    }
                });
    }

    @Override
    public void onEnum(Token field, DirectBuffer buffer, int index, List<Token> tokens, int from, int to, int version) {
        if (field.version() > version) {
            return;
        }
        long value = Types.getLong(buffer, index, tokens.get(from + 1).encoding());
        current.add(
                field.name(),
                tokens.subList(from + 1, to).stream()
                        .filter(constant -> constant.encoding().constValue().longValue() == value)
                        .map(constant -> new JsonPrimitive(constant.name()))
                        .findAny()
                        .orElseGet(() -> new JsonPrimitive(value)));
    }

    @Override
    public void onBeginComposite(Token field, List<Token> tokens, int from, int to) {
        JsonObject parent = current;
        parent.add(field.name(), descend());
    }

    @Override
    public void onEndComposite(Token field, List<Token> tokens, int from, int to) {
        current = outer.pop();
    }

    @Override
    public void onGroupHeader(Token group, int count) {
        current.add(group.name(), new JsonArray());
    }

    @Override
    public void onBeginGroup(Token group, int index, int count) {
        current.getAsJsonArray(group.name()).add(descend());
    }

    @Override
    public void onEndGroup(Token group, int index, int count) {
        current = outer.pop();
    }

    @Override
    public void onVarData(Token field, DirectBuffer buffer, int index, int length, Token type) {
        buffer.boundsCheck(index, length);
        if (StandardCharsets.UTF_8.name().equals(type.encoding().characterEncoding())) {
            current.addProperty(field.name(), buffer.getStringWithoutLengthUtf8(index, length));
        } else {
            bytesDecoder.add(current, field.name(), new UnsafeBuffer(buffer, index, length));
        }
    }

    private JsonObject descend() {
        outer.push(current);
        current = new JsonObject();
        return current;
    }
}

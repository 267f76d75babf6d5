package dev.tactus.cli.inspect;

import com.google.gson.JsonObject;
import dev.tactus.internal.wire.MalformedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.agrona.DirectBuffer;
import uk.co.real_logic.sbe.ir.Ir;
import uk.co.real_logic.sbe.ir.IrDecoder;
import uk.co.real_logic.sbe.ir.Token;
import uk.co.real_logic.sbe.otf.OtfHeaderDecoder;
import uk.co.real_logic.sbe.otf.OtfMessageDecoder;

/** One SBE schema, from the intermediate form that the build makes of it. Bad bytes throw as in generated decoders. */
final class SbeSchema {
    /** Decodes a variable-length field of bytes, whose content the schema does not describe. */
    interface BytesDecoder {
        /** Adds the bytes, in any form, to the message or group entry that has the fields before them. */
        void add(JsonObject parent, String field, DirectBuffer bytes);
    }

    /** A message's name and fields, and the offset after it. */
    record Message(String name, JsonObject fields, int end) {
        /** The fields after a first one that gives the name. */
        JsonObject named(String key) {
            JsonObject all = new JsonObject();
            all.addProperty(key, name);
            fields.asMap().forEach(all::add);
            return all;
        }

        long number(String field) {
            return fields.get(field).getAsLong();
        }
    }

    static final SbeSchema FILES = new SbeSchema("files");
    static final SbeSchema WIRE = new SbeSchema("wire");
    static final SbeSchema ARENA = new SbeSchema("arena");

    private final Map<String, List<Token>> byName = new HashMap<>();
    private final Ir ir;
    private final OtfHeaderDecoder header;
    private final boolean versioned;

    private SbeSchema(String name) {
        try (InputStream in = Objects.requireNonNull(SbeSchema.class.getResourceAsStream("/" + name + ".sbeir"), name);
                IrDecoder decoder = new IrDecoder(ByteBuffer.wrap(in.readAllBytes()))) {
            ir = decoder.decode();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        header = new OtfHeaderDecoder(ir.headerStructure());
        versioned = ir.headerStructure().tokens().stream()
                .anyMatch(token -> token.name().equals("version") && !token.isConstantEncoding());
        ir.messages().forEach(tokens -> byName.put(tokens.get(0).name(), tokens));
    }

    /** The name of the message that has its header at an offset, or the empty string if the schema lacks it. */
    String nameAt(DirectBuffer buffer, int offset) {
        List<Token> tokens = ir.getMessage(header.getTemplateId(buffer, offset));
        return tokens == null ? "" : tokens.get(0).name();
    }

    /** Reads a message that follows its header. */
    Message read(DirectBuffer buffer, int offset, BytesDecoder bytesDecoder) {
        return decode(
                nameAt(buffer, offset),
                buffer,
                offset + header.encodedLength(),
                header.getBlockLength(buffer, offset),
                versioned ? header.getSchemaVersion(buffer, offset) : ir.version(),
                bytesDecoder);
    }

    /** Reads a message that has no header, since its place gives its type. */
    Message readBare(String name, DirectBuffer buffer, BytesDecoder bytesDecoder) {
        return decode(name, buffer, 0, tokens(name).get(0).encodedLength(), ir.version(), bytesDecoder);
    }

    private Message decode(
            String name, DirectBuffer buffer, int offset, int blockLength, int version, BytesDecoder bytesDecoder) {
        SbeJsonBuilder builder = new SbeJsonBuilder(bytesDecoder);
        int end = OtfMessageDecoder.decode(buffer, offset, version, blockLength, tokens(name), builder);
        return new Message(name, builder.result(), end);
    }

    private List<Token> tokens(String name) {
        List<Token> tokens = byName.get(name);
        if (tokens == null) {
            throw new MalformedException("an unknown message");
        }
        return tokens;
    }
}
